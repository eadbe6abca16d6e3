package server

import (
	"sync/atomic"

	"github.com/tickwire/tickwire/internal/wire"
)

const (
	// A server is overloaded once most turns have been late at this many checks in a row.
	overloadedAfter = 3
	// With fewer connections than this, the cause is slow rules, and refusing players would not help.
	fewConnections = 100
)

// capacity decides whether the server takes anyone new. A player who returns to a seat always gets in.
type capacity struct {
	limit       int64
	connections atomic.Int64
	overloaded  atomic.Bool

	turns, late int64 // at the watchdog's last check
	lateChecks  int
}

func (c *capacity) refusal() *wire.Error {
	if c.connections.Load() >= c.limit || c.overloaded.Load() {
		return wire.Fail(wire.ServerFull, "the server is full; try again shortly")
	}
	return nil
}

func (s *Server) checkLoad() {
	c := &s.capacity
	var turns, late int64
	for _, g := range s.games {
		turns, late = turns+g.tally.turns.Load(), late+g.tally.late.Load()
	}
	// A check that saw no turn says nothing: the load may be so great that none has finished.
	if turns > c.turns {
		c.lateChecks++
	}
	if turns > c.turns && 2*(late-c.late) <= turns-c.turns || c.connections.Load() < fewConnections {
		c.lateChecks = 0
	}
	c.turns, c.late = turns, late
	if overloaded := c.lateChecks >= overloadedAfter; !c.overloaded.Swap(overloaded) && overloaded {
		s.log.Warn("rooms are running late, so new players are refused", "connections", c.connections.Load())
	}
}
