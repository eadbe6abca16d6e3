package server

import (
	"fmt"
	"time"

	"github.com/tickwire/tickwire/internal/socket"
)

// roomHost deals with what the core reports. A log can block, so another goroutine writes it.
type roomHost struct{ *Room }

func (h roomHost) Warn(problem string) {
	h.server.chores.Go(func() { h.server.log.Warn(problem, "game", h.game.Name, "room", h.code) })
}

func (h roomHost) Panicked(where string, value any, stack []byte) {
	outcome, text := "the room has ended", fmt.Sprint(value)
	if where != "" {
		outcome = where + " failed; the room goes on"
	}
	h.logError("the rules panicked", "outcome", outcome, "panic", text, "stack", string(stack))
}

func (h roomHost) Overloaded(lost time.Duration) {
	const quietFor = 10 * time.Second
	if now := socket.Now(); now >= h.overloadAt {
		h.overloadAt = now + quietFor
		h.Warn("the room fell behind, and gave up " + lost.Round(time.Millisecond).String())
	}
}

func (r *Room) logError(problem string, details ...any) {
	r.server.chores.Go(func() { r.server.log.With("game", r.game.Name, "room", r.code).Error(problem, details...) })
}
