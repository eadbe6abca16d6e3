//go:build !wasip1

package check

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/verdict"
	"github.com/tickwire/tickwire/internal/world"
)

const (
	// A leg is the part of a match between two restores.
	legLength = 5 * time.Second
	// spanLength is about how far ahead of the server a client predicts.
	spanLength = 200 * time.Millisecond
)

// A checker checks one game.
type checker struct {
	games   []tickwire.AnyGame
	name    string
	order   verdict.Order
	workers *workers
	match   *match
	verdict verdict.Game
}

// check goes leg by leg, so that a long match takes no more memory than a short one.
func (c *checker) check(ctx context.Context) (verdict.Game, error) {
	game, err := compile(c.games, c.name)
	if err != nil {
		return c.verdict, err
	}
	if c.match, err = newMatch(game, c.order.Seed, nil); err != nil {
		return c.verdict, err
	}
	m, v := c.match, &c.verdict
	v.Name, v.Predicts = c.name, slices.ContainsFunc(game.Kinds, func(k *world.Kind) bool { return k.Prediction != world.Unpredicted })

	w, end := m.room.World(), max(2, game.WholeTicks(c.order.Duration))
	m.play(1, func() {}) // opens the room, and seats the players
	var spans []span
	for w.Tick < end && m.panic == "" && err == nil {
		var more []span
		more, err = c.leg(ctx, int(min(game.WholeTicks(legLength), end-w.Tick)))
		spans = append(spans, more...)
		// Predicting here may change a global variable, so it waits for the end if memory allows.
		if last := w.Tick >= end || m.panic != ""; err == nil && (last || savedBytes(spans) > 64<<20) {
			err, spans = c.prediction(ctx, spans), nil
		}
	}
	if v.Ticks, v.Players, v.Warnings = w.Tick, m.players, m.warnings; m.panic != "" {
		v.Panic = fmt.Sprintf("at tick %d: %s\n%s", w.Tick, m.panic, m.stack)
	}
	return *v, err
}

func savedBytes(spans []span) (n int) {
	for _, s := range spans {
		n += len(s.Saved)
	}
	return n
}

// leg plays on, and has a fresh process play the same ticks from a save. It returns what clients
// would have predicted meanwhile.
func (c *checker) leg(ctx context.Context, ticks int) (spans []span, err error) {
	m, w := c.match, c.match.room.World()
	again := job{Game: c.name, Saved: w.Save(), Seed: c.order.Seed, Ticks: ticks}
	m.realign()

	current, spanTicks := span{Saved: again.Saved}, int(max(1, m.game.WholeTicks(spanLength)))
	m.inputs = nil
	played := m.play(ticks, func() {
		if w.Playing(w.Tick) {
			c.verdict.TicksInPlay++
		}
		if current.Ticks++; current.Ticks == spanTicks {
			current.Inputs, m.inputs = m.inputs, nil
			spans, current = append(spans, current), span{Saved: w.Save()}
		}
	})
	if current.Inputs = m.inputs; current.Ticks > 0 {
		spans = append(spans, current)
	}
	if c.verdict.Restore != nil {
		return spans, nil
	}

	c.verdict.Restores++
	restored, err := c.workers.native(ctx, again)
	d := compare(m.game, played, restored)
	if d == nil || err != nil {
		return spans, err
	}
	cause := verdict.OutsideTheWorld
	if steady, err := c.steady(ctx, again, restored); err != nil {
		return nil, err
	} else if !steady {
		cause = verdict.Chance
	}
	c.verdict.Restore = d.report(cause)
	return spans, nil
}

// prediction compares WebAssembly with this process, whose variables are a running server's.
func (c *checker) prediction(ctx context.Context, spans []span) error {
	if !c.verdict.Predicts || c.verdict.Prediction != nil || len(spans) == 0 {
		return nil
	}
	game, err := compile(c.games, c.name)
	if err != nil {
		return err
	}
	j := job{Game: c.name, Spans: spans}
	here, err := predict(game, j)
	if err != nil {
		return err
	}
	there, err := c.workers.webAssembly(ctx, j)
	d := compare(game, here, there)
	if d == nil || err != nil {
		return err
	}

	fresh, err := c.workers.native(ctx, j)
	if err != nil {
		return err
	}
	steady, err := c.steady(ctx, j, fresh)
	switch {
	case !steady:
		c.verdict.Prediction = d.report(verdict.Chance)
	case compare(game, here, fresh) != nil:
		c.verdict.Prediction = d.report(verdict.OutsideTheWorld)
	default:
		c.verdict.Prediction = d.report(verdict.Arithmetic)
	}
	return err
}

// steady reports whether fresh processes keep giving the same outcome for a job. It takes many,
// since Go walks a map of two entries in the same order seven times in eight.
func (c *checker) steady(ctx context.Context, j job, first []moment) (bool, error) {
	const tries = 12
	for range tries {
		if again, err := c.workers.native(ctx, j); err != nil || compare(c.match.game, first, again) != nil {
			return false, err
		}
	}
	return true, nil
}

func (d *difference) report(cause verdict.Cause) *verdict.Difference {
	return &verdict.Difference{
		Tick: d.tick, After: d.after, Entity: d.entity, Field: d.field,
		Server: d.values[0], Other: d.values[1], LastBits: d.slight, Cause: cause,
	}
}
