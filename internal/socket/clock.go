package socket

import "time"

var start = time.Now()

// Now returns the time since the process started, which is the clock that rooms and clients run by.
func Now() time.Duration { return time.Since(start) }

// A Moment is one reading of both clocks. The kernel stamps packets by the wall clock.
type Moment struct {
	Now time.Duration
	// Rough lets a poll give Now as the time of arrival, which is a little cheaper.
	Rough bool
	wall  int64
}

// ReadClocks returns the present moment.
func ReadClocks() Moment {
	now := time.Now()
	return Moment{Now: now.Sub(start), wall: now.UnixNano()}
}
