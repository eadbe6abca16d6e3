package room

import "time"

const (
	// gathering is how long an inherited room waits for the rest once someone is back.
	gathering = 250 * time.Millisecond
	// desertion is how long it waits for anyone at all.
	desertion = time.Minute
)

// A standstill is the reasons for which a room lets time pass and runs no tick.
type standstill struct {
	frozen bool // it is being handed over
	paused bool // by the inspector
	steps  int  // ticks to run although paused

	awaited    int           // sessions that were connected to the last server
	awaitUntil time.Duration // zero once the wait is over
	lateAt     time.Duration // when those who are still not back count as dropped
}

// Pause stops the ticks or lets them go on. A paused room still runs one to greet a newcomer.
func (r *Room) Pause(paused bool) {
	r.paused, r.steps = paused, 0
	for _, s := range r.sockets {
		s.nextPing = r.now
	}
}

// Paused reports what Pause last set.
func (r *Room) Paused() bool { return r.paused }

// StepOnce has a paused room run one more tick.
func (r *Room) StepOnce() { r.steps++ }

// Awaiting reports whether the room has been inherited, and its players have yet to return.
func (r *Room) Awaiting() bool { return r.awaitUntil != 0 }

func (r *Room) still() bool {
	if r.awaitUntil != 0 {
		if len(r.arrivals)+len(r.tasks) > 0 {
			r.awaitUntil = min(r.awaitUntil, r.now+gathering)
		}
		if len(r.arrivals) < r.awaited && r.now < r.awaitUntil {
			return true
		}
		r.awaitUntil = 0
	}
	return r.frozen || r.paused && r.steps+len(r.arrivals)+len(r.between) == 0
}

// letTimePass puts the next tick off by whole ticks, so that the room keeps its place among others'.
func (r *Room) letTimePass() {
	if behind := r.now - r.timeOf(r.world.Tick+1); behind >= 0 {
		r.origin += r.Game.Duration(int64(r.Game.Ticks(behind)) + 1)
	}
}
