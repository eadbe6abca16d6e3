package server

import (
	"slices"
	"sync/atomic"
	"time"
)

// turnBounds are the upper bounds of the buckets that turns are counted in. The last has none.
var turnBounds = [...]time.Duration{
	50 * time.Microsecond, 100 * time.Microsecond, 250 * time.Microsecond, 500 * time.Microsecond, time.Millisecond,
	2500 * time.Microsecond, 5 * time.Millisecond, 10 * time.Millisecond, 25 * time.Millisecond, 100 * time.Millisecond,
}

// A meter adds up turns, each of which polls, steps and flushes one room.
type meter struct {
	turns, late        atomic.Int64 // late by more than a tick
	busy               atomic.Int64 // nanoseconds
	bytesUp, bytesDown atomic.Int64 // of payload
}

func (m *meter) add(took time.Duration, late bool, traffic traffic) {
	if m.turns.Add(1); late {
		m.late.Add(1)
	}
	m.busy.Add(int64(took))
	m.bytesUp.Add(traffic.up)
	m.bytesDown.Add(traffic.down)
}

type traffic struct{ up, down int64 }

// A tally is all that is counted for one game.
type tally struct {
	meter
	byDuration                      [len(turnBounds) + 1]atomic.Int64
	opened, movedIn, movedOut, lost atomic.Int64 // rooms
}

func (r *Room) measure(took, late time.Duration) {
	isLate := late > r.game.Duration(1)
	r.meter.add(took, isLate, r.traffic)
	r.game.tally.add(took, isLate, r.traffic)
	bucket, _ := slices.BinarySearch(turnBounds[:], took)
	r.game.tally.byDuration[bucket].Add(1)
	r.traffic = traffic{}
}
