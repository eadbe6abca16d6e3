package snapshot

import (
	"sync"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/world"
)

// A Room holds what the senders of one room share.
type Room struct {
	tick, horizon int64
	common        baselines   // the snapshots before this tick's
	wanted        []steadyKey // what the next snapshot is likely to ask for
	*desk                     // nil between snapshots
}

// A desk holds what lasts for only one snapshot: above all, the bodies that are already encoded.
// Rooms take turns at one, since a desk for each would not stay in the cache.
type desk struct {
	turn     int64 // marks the shared bodies and arrivals that are of this snapshot
	steady   []steadyBody
	index    [][classes]int32 // by slot: one more than the position in steady
	shared   []sharedBody     // by slot
	arrivals []sharedArrival  // by slot
	bodies   bits.Writer
	packet   bits.Writer
	chosen   []int32
	run      [64]bits.Code

	sighted   []int32
	unmatched []bool // by slot
	queue     queue
	parts     [][]int32
}

var desks = sync.Pool{New: func() any { return &desk{} }}

// Begin comes before the senders' Look and Send for a tick, and End after them.
func (r *Room) Begin(w *world.World) {
	r.desk = desks.Get().(*desk)
	r.index, r.unmatched = reaching(r.index, len(w.Slots)), reaching(r.unmatched, len(w.Slots))
	r.turn++
	r.bodies.Truncate(0)
}

// End is described at Begin.
func (r *Room) End() {
	for i := range r.steady {
		shared := &r.steady[i]
		if r.index[shared.slot][shared.class] = 0; shared.used {
			r.wanted = append(r.wanted, steadyKey{shared.slot, shared.class.next()})
		}
	}
	r.steady, r.queue.sender = r.steady[:0], nil
	desks.Put(r.desk)
	r.desk = nil
}

// advance starts the tick's snapshot, once some sender is to send one.
func (r *Room) advance(w *world.World) {
	r.common = baselines{r.tick, r.common[0], r.common[1]}
	r.tick, r.horizon = w.Tick, w.Horizon
	// The commit has these rows in the cache. Left to the first sender that asks, each would be fetched anew.
	for _, key := range r.wanted {
		if e := w.Slots[key.slot].Entity; !e.Removed && e.Views[key.class.audience()].Len() > 0 {
			r.steadyBody(w, key)
		}
	}
	r.wanted = r.wanted[:0]
}
