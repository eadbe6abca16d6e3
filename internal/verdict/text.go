package verdict

import (
	"fmt"
	"strings"
)

var advice = map[Cause]string{
	Chance: "The same start gives another outcome each time. Look for a range over a map, time.Now,\n" +
		"or math/rand in place of World.Rand.",
	OutsideTheWorld: "The rules remember something outside the world. Look for a global variable that they write,\n" +
		"or a slice that two entities share, and keep it in an entity or the room-wide struct.",
	Arithmetic: "The two compute differently. Look for math.Exp, Pow, Log, Hypot or their like, and for NaN or\n" +
		"a huge float turned into an integer. + - * / and math.Sqrt are the same everywhere.",
}

// String is the report for people.
func (g Game) String() string {
	var out strings.Builder
	row := func(mark, topic, text string) {
		fmt.Fprintf(&out, "  %-5s %-12s %s\n", mark, topic, strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n        "))
	}
	fmt.Fprintf(&out, "%s: %d ticks in a room of %d\n", g.Name, g.Ticks, g.Players)
	if g.Panic != "" {
		row("FAULT", "Panic", g.Panic)
	} else if g.TicksInPlay == 0 {
		row("note", "Play", "no match got under way, so Control, Step and Tick were not checked")
	}
	for _, warning := range g.Warnings {
		row("FAULT", "Rules", warning)
	}

	switch d := g.Prediction; {
	case !g.Predicts:
		row("ok", "Prediction", "nothing is predicted, so nothing has to agree with WebAssembly")
	case d != nil:
		effect := "Players would see their predictions corrected."
		if d.LastBits {
			effect = "These differ only in their last bits. Rounding mostly hides that, but a comparison can tip either way."
		}
		row("FAULT", "Prediction", d.text("natively", "in WebAssembly", effect))
	case g.TicksInPlay > 0:
		row("ok", "Prediction", "Control and Step agree between native code and WebAssembly")
	}

	if d := g.Restore; d != nil {
		const effect = "A room would not go on as it was after a restore, a reload of the rules or a move to another server."
		row("FAULT", "Restore", d.text("in the match", "after a restore", effect))
	} else if g.Restores > 0 {
		row("ok", "Restore", fmt.Sprintf("all the rules agree through a save and restore, %d of %[1]d times", g.Restores))
	}
	if g.Download != nil {
		row("", "Download", g.Download.text())
	}
	return out.String()
}

func (d *Difference) text(here, there, effect string) string {
	place := fmt.Sprintf("tick %d, %s", d.Tick, d.Entity)
	if d.Field != "" {
		place += ", " + d.Field
	}
	if d.After != "" {
		place += ", after " + d.After
	}
	return fmt.Sprintf("%s:\n%s %s, but %s %s.\n%s\n%s", place, d.Server, here, d.Other, there, effect, advice[d.Cause])
}

func (d *Download) text() string {
	text := fmt.Sprintf("%d kB of WebAssembly with Brotli", (d.BrotliBytes+500)/1000)
	if len(d.Imports) == 0 {
		return text + "; no import adds 1% to its code"
	}
	for _, i := range d.Imports {
		text += fmt.Sprintf("\n%s brings %.0f%% of the code, about %.0f kB (%s)",
			i.Chain[len(i.Chain)-1], 100*i.Share, i.Share*float64(d.BrotliBytes)/1000, strings.Join(i.Chain, " -> "))
	}
	return text
}
