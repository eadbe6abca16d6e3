package room

import (
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/snapshot"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// An inputQueue holds the inputs that a player has sent and the room has not run.
//
// Each input is made for one tick, and never runs before it. So sending faster gains nothing, and
// the credit of a late client is simply how far its inputs are behind the room's tick.
type inputQueue struct {
	ran     int64   // the tick of the last input that has run
	waiting []int64 // for each following tick: the input's words, then how far behind it saw
	last    []int64 // the input that ran last, in the same form
	follows int64   // the tick of the next input on the ordered channel
}

func newInputQueue(game *world.Game, ran int64) inputQueue {
	return inputQueue{ran: ran, last: make([]int64, len(game.Input.Leaves)+1)}
}

func (q *inputQueue) restart() { q.waiting, q.follows = q.waiting[:0], 0 }

func (q *inputQueue) received() int64 { return q.ran + int64(len(q.waiting)/len(q.last)) }

// addNeutral stands in for the next input, which is not going to come.
func (q *inputQueue) addNeutral(layout *rows.Layout) {
	previous := q.last
	if len(q.waiting) > 0 {
		previous = q.waiting[len(q.waiting)-len(q.last):]
	}
	q.waiting = append(q.waiting, previous...)
	wire.Neutral(q.waiting[len(q.waiting)-len(q.last):], layout)
	q.waiting[len(q.waiting)-1] = 0
}

func (v *view) progress(tick int64) snapshot.Progress {
	if v.player == nil {
		return snapshot.Progress{Ran: tick, Received: tick}
	}
	return snapshot.Progress{Ran: v.inputs.ran, Received: v.inputs.received()}
}

func (r *Room) queueInputs(v *view, play *wire.Play, channel wire.Channel) {
	q, first := &v.inputs, v.inputs.follows
	if play.Numbered {
		first = wire.Expand(play.First, r.world.Tick)
	}
	if channel == wire.Ordered && play.Count > 0 {
		q.follows = first + int64(play.Count)
	}
	latest := r.world.Tick + r.Game.WholeTicks(wire.MaxLead)
	for i := range play.Count {
		tick := first + int64(i)
		if tick <= q.ran || tick > latest || r.Game.Quiet {
			continue
		}
		for q.received() < tick {
			q.addNeutral(r.Game.Input)
		}
		slot := q.waiting[int(tick-q.ran-1)*len(q.last):][:len(q.last)]
		copy(slot, play.Input(i, r.format))
		slot[len(slot)-1] = play.Behind[i]
	}
}

func (r *Room) runInputs(v *view) {
	q, w, game := &v.inputs, r.world, r.Game
	if v.player == nil || game.Quiet {
		q.ran = w.Tick
		return
	}
	for credit := game.WholeTicks(world.InputCredit); q.ran < w.Tick; {
		if len(q.waiting) == 0 {
			if w.Tick-q.ran <= credit {
				return
			}
			q.addNeutral(game.Input)
		}
		copy(q.last, q.waiting)
		q.waiting = slices.Delete(q.waiting, 0, len(q.last))
		q.ran++
		game.Input.Store(r.input, rows.Row{Words: q.last}, nil)
		w.RunInput(v.player, world.Input{Tick: q.ran, Seen: r.seen(v), Value: r.input})
	}
}

// seen returns the moment that the running input saw: what the client claims, as far as the game's
// cap and the client's measured round trip make that believable.
func (r *Room) seen(v *view) float64 {
	game, w, q := r.Game, r.world, &v.inputs
	present := float64(w.Tick - 1)
	if !game.Rewinds || !v.connected() {
		return present
	}
	// One round trip for the way there and back, one for a stall each way, and the delays that
	// a client adds to interpolate and to wait for its next frame and tick.
	const slack = 150 * time.Millisecond
	believable := 3*v.session.socket.roundTrip + 3*time.Second/time.Duration(w.Settings().SnapshotRate) + slack
	claimed := float64(q.ran) - float64(q.last[len(q.last)-1])/wire.SeenSteps
	return min(present, max(claimed, float64(q.ran)-game.Ticks(game.MaxRewind), float64(w.Tick)-game.Ticks(believable)))
}
