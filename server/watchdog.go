package server

import (
	"runtime"
	"strings"
	"time"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/wire"
)

const (
	// stuckAfter is counted in checks, so that a pause of the whole process accuses nobody.
	stuckAfter = 5 * time.Second
	abandoned  = -1
)

// watched is what the watchdog last saw of a room.
type watched struct {
	step   int64
	checks int
}

func (s *Server) watch() {
	ticker := time.NewTicker(s.watchInterval)
	defer ticker.Stop()
	s.graphs.takenAt = time.Now()
	for {
		select {
		case <-s.roomsEnded:
			return
		case <-ticker.C:
		}
		s.addresses.forgetIdle()
		s.held.expire(time.Now())
		s.checkLoad()
		s.refreshOthers()
		rooms := s.directory.all()
		s.graphs.record(s.games, rooms)
		for _, r := range rooms {
			step := r.stepping.Load()
			if step != r.watched.step || step%2 == 0 {
				r.watched = watched{step: step}
			} else if r.watched.checks++; r.watched.checks >= int(stuckAfter/s.watchInterval) && r.stepping.CompareAndSwap(step, abandoned) {
				r.logError("a tick has not returned; its room is delisted", "stack", r.stack())
				r.abandon(wire.Fail(wire.Stuck, "the room stopped because the game's rules got stuck"))
			}
		}
	}
}

// abandon ends a room whose core cannot be used any more. Go cannot stop a goroutine that is stuck.
func (r *Room) abandon(why *wire.Error) {
	r.ending.Store(true)
	for _, l := range r.links {
		if l.closed {
			continue
		}
		l.conn.Send((&wire.Message{Type: wire.Bye, Error: *why}).Encode(&bits.Writer{}))
		l.Close(why)
	}
	r.finish()
}

func (r *Room) stack() string {
	all := make([]byte, 32<<20)
	for trace := range strings.SplitSeq(string(all[:runtime.Stack(all, true)]), "\n\n") {
		if strings.HasPrefix(trace, *r.goroutine.Load()) {
			return trace
		}
	}
	return ""
}
