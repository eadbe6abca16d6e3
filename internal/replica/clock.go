package replica

import (
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/wire"
)

// A window keeps the last few of a series of durations.
type window struct {
	values []time.Duration
	next   int
	sorted []time.Duration
}

func (w *window) add(v time.Duration, size int) {
	if len(w.values) < size {
		w.values = append(w.values, v)
	} else {
		old, _ := slices.BinarySearch(w.sorted, w.values[w.next])
		w.sorted = slices.Delete(w.sorted, old, old+1)
		w.values[w.next], w.next = v, (w.next+1)%size
	}
	at, _ := slices.BinarySearch(w.sorted, v)
	w.sorted = slices.Insert(w.sorted, at, v)
}

// quantile returns the value a share q of the way from the lowest to the highest, or zero.
func (w *window) quantile(q float64) time.Duration {
	if len(w.sorted) == 0 {
		return 0
	}
	return w.sorted[int(q*float64(len(w.sorted)-1))]
}

// high returns the second highest value, which one freak cannot move.
func (w *window) high() time.Duration { return w.quantile(0.9999) }

// A clock estimates the server's time. Each way's delay is known only together with the offset
// between the two clocks. Queues only ever add to a delay, so the quickest trip each way is the
// best witness, and the offset is half their difference.
type clock struct {
	origin    time.Duration // the server's time at tick 0
	up, down  window        // arrival by one clock less departure by the other
	recentUp  window
	roundTrip time.Duration // the server's last measurement
	firstTime time.Duration // the server's time when this socket was welcomed

	pings    [1 << wire.PingBits]struct{ down, arrived, answered time.Duration }
	lastPing int64
	pinged   bool
	paused   bool // by the inspector
	owed     bool
}

func (c *clock) synced() bool { return len(c.up.values) > 0 }

// offset is what to add to the local time to get the server's.
func (c *clock) offset() time.Duration { return (c.up.quantile(0) - c.down.quantile(0)) / 2 }

func (c *clock) ping(m *wire.Message, at time.Duration) {
	if !c.pinged {
		c.pinged, c.origin, c.firstTime = true, m.Origin, m.Time
	}
	c.origin, c.paused = max(c.origin, m.Origin), m.On
	if p := &c.pings[m.ID]; p.arrived == 0 || at-p.arrived > time.Second { // not a duplicate
		p.down, p.arrived, p.answered = at-m.Time, at, 0
		c.lastPing, c.owed = m.ID, true
	}
}

// pongOverdue reports whether a pong should stop waiting for an input to travel with.
func (c *clock) pongOverdue(now time.Duration) bool {
	return c.owed && (!c.synced() || now-c.pings[c.lastPing].arrived > 100*time.Millisecond)
}

func (c *clock) pong(play *wire.Play, now time.Duration) {
	if p := &c.pings[c.lastPing]; c.owed {
		play.Pong, play.PingID, play.Held = true, c.lastPing, min(max(0, now-p.arrived), time.Hour)
		c.owed, p.answered = false, max(now, 1)
	}
}

func (c *clock) report(m *wire.Message) {
	p := &c.pings[m.ID]
	if p.answered == 0 {
		return
	}
	const remembered, recent = 20, 8 // at two a second
	c.up.add(m.Time-p.answered, remembered)
	c.down.add(p.down, remembered)
	c.recentUp.add(m.Time-p.answered, recent)
	c.roundTrip, p.answered = m.Duration, 0
}

// arrival returns the server's time by which nearly everything sent now has arrived. It does not
// allow for a stall: an input that is late by that much runs on its credit.
func (c *clock) arrival(now time.Duration) time.Duration {
	const mostJitter = 50 * time.Millisecond
	return now + min(c.recentUp.high(), c.recentUp.quantile(0.4)+mostJitter)
}

// A follower is a clock, in ticks, that runs a little fast or slow to meet a target.
type follower struct {
	tick    float64
	started bool
}

const (
	followTime = 0.4 // seconds in which most of an error goes
	mostSkew   = 0.2
	// Beyond these errors, in seconds, a jump is less bad than the wait.
	jumpAhead, jumpBack = 0.25, 0.5
)

func (f *follower) follow(target, elapsed, tickRate float64) {
	f.tick += elapsed * tickRate
	behind := (target - f.tick) / tickRate
	if !f.started || behind > jumpAhead || behind < -jumpBack {
		f.tick, f.started = target, true
		return
	}
	f.tick += min(max(behind/max(followTime, elapsed), -mostSkew), mostSkew) * elapsed * tickRate
}
