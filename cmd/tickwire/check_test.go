//go:build unix

package main

import (
	"encoding/json"
	"runtime"
	"slices"
	"testing"

	"github.com/tickwire/tickwire/internal/verdict"
)

func TestCheckNamesWhatDiffers(t *testing.T) {
	const dir = "testdata/faults"
	var games []verdict.Game
	must(t, json.Unmarshal([]byte(output(t, tickwire(t, "check", dir, "--json", "--no-size", "-d10s"), foundFault)), &games))
	found := map[string]verdict.Game{}
	for _, game := range games {
		found[game.Name] = game
	}

	type finding struct {
		field string
		cause verdict.Cause
	}
	of := func(d *verdict.Difference) finding {
		if d == nil {
			return finding{}
		}
		return finding{d.Field, d.Cause}
	}
	wants := map[string]struct{ prediction, restore finding }{
		"global":    {finding{"Dot.Steps", verdict.OutsideTheWorld}, finding{"Dot.Steps", verdict.OutsideTheWorld}},
		"maporder":  {finding{"Dot.X", verdict.Chance}, finding{"Dot.X", verdict.Chance}},
		"forgetful": {restore: finding{"Dot.Heat", verdict.OutsideTheWorld}},
		"sound":     {},
		"crash":     {},
	}
	for name, want := range wants {
		if got := found[name]; of(got.Prediction) != want.prediction || of(got.Restore) != want.restore || got.Faulty() == (name == "sound") {
			t.Errorf("want %+v, got:\n%s", want, got)
		}
	}
	wantText(t, found["forgetful"].String(), "tick 200, dot 8 of seat 0, Dot.Heat, after the tick:\n        7 in the match, but 0 after a restore")
	wantText(t, found["crash"].String(), "at tick 50: out of dots")
	wantText(t, found["crash"].String(), "crash/game.go:10")

	// These are the processors for which Go has an Exp of their own.
	if exp := found["exp"]; slices.Contains([]string{"amd64", "arm64"}, runtime.GOARCH) {
		if of(exp.Prediction) != (finding{"Dot.X", verdict.Arithmetic}) || !exp.Prediction.LastBits || exp.Restore != nil {
			t.Errorf("math.Exp gave:\n%s", exp)
		}
	}

	// Not the test binary, whose race detector makes the best Brotli take a minute.
	report := output(t, program(t, "go", "run", ".", "check", dir, "--game", "Sound", "-d1s"), 0)
	wantText(t, report, "kB of WebAssembly with Brotli\n        encoding/json brings ")
	wantText(t, report, "/faults/sound -> encoding/json)")
}

func TestTheArcadePassesCheck(t *testing.T) {
	for dir, count := range map[string]int{"../../arcade": 7, "../../examples/squares": 1} {
		var games []verdict.Game
		must(t, json.Unmarshal([]byte(output(t, tickwire(t, "check", dir, "--json", "--no-size", "-d15s"), 0)), &games))
		if len(games) < count || slices.ContainsFunc(games, func(g verdict.Game) bool { return g.TicksInPlay < g.Ticks/2 }) {
			t.Errorf("too little of %s was played: %v", dir, games)
		}
	}
}
