// Package bottest sets a game's bots against each other, for the arcade's tests.
package bottest

import (
	"slices"
	"testing"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/ticktest"
)

// Seat opens a room with nobody in it but these bots, in seat order.
func Seat[I any](t *testing.T, game tickwire.Game[I], config ticktest.Config, bots ...tickwire.Difficulty) *ticktest.Room[I] {
	r := ticktest.New(t, game, config)
	r.Do(func(w *tickwire.World) {
		for _, difficulty := range bots {
			w.AddBot(difficulty)
		}
	})
	r.RunUntil("the bots to sit down", func() bool { return len(Scores(r.World())) == len(bots) })
	return r
}

// Scores returns each player's score, in order of arrival.
func Scores(w *tickwire.World) (scores []int) {
	for p := range w.Players() {
		scores = append(scores, p.Score())
	}
	return scores
}

// PlayTo lets time pass until someone has a score.
func PlayTo[I any](r *ticktest.Room[I], score int) {
	r.RunUntil("a winning score", func() bool { return slices.Max(Scores(r.World())) >= score })
}

// WantHardToBeatEasy has play run 100 seeded duels, and fails unless the hard bot wins 80 outright.
func WantHardToBeatEasy[I any](t *testing.T, game tickwire.Game[I], options any, play func(*ticktest.Room[I])) {
	t.Helper()
	wins := 0
	for seed := range uint64(100) {
		hard, easy := seed%2, 1-seed%2 // they take turns at the first seat
		var bots [2]tickwire.Difficulty
		bots[hard], bots[easy] = tickwire.Hard, tickwire.Easy
		r := Seat(t, game, ticktest.Config{Seed: seed, Options: options, Lax: true}, bots[:]...)
		play(r)
		if scores := Scores(r.World()); scores[hard] > scores[easy] {
			wins++
		}
		r.Close()
	}
	if t.Logf("the hard bot won %d of 100", wins); wins < 80 {
		t.Error("it should win at least 80")
	}
}
