package replica

import (
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/wire"
)

const (
	// restartPatience is how long a client looks for a room that said it would be back.
	restartPatience = 2 * time.Minute
	// unnoticed is how long a move may take before it is worth telling the player.
	unnoticed = 1500 * time.Millisecond
	// Servers that disagree about a room could pass a client round for ever.
	maxHops = 4
)

// move follows the room to the server that is named, or looks for it if none is.
func (s *Session) move(m *wire.Message) {
	r := &s.redial
	outdated := m.Schema != s.Game.Hash || s.hello.Build != "" && m.Build != s.hello.Build
	switch {
	case !m.On && outdated && s.hello.Build != "":
		s.rebuild(m)
		return
	case !m.On:
		s.Prepared()
		return
	case outdated && s.hello.Build == "":
		s.hangUp()
		s.Close(wire.Fail(wire.Stale, "the room has moved to another version of the game"))
		return
	case s.State == Connected:
		s.State, r.movedAt, r.eagerUntil, r.giveUpAt = Reconnecting, s.now, s.now+restartPatience, s.now+restartPatience
	case r.giveUpAt == 0:
		r.giveUpAt = s.now + wire.Silence
	}
	if m.Room != "" {
		s.hello.Mode, s.hello.Room = wire.ByCode, m.Room
	}
	// Without a ticket or a session, only the server that was first asked can let a page in.
	if r.ticket = m.Ticket; m.Ticket == "" && s.hello.Token == "" {
		r.server = ""
	} else if m.Server != "" {
		r.server = m.Server
	}
	s.hangUp()
	switch r.hops++; {
	case outdated:
		r.at = never
		for _, v := range &s.Views {
			if v != nil { // the next build will not have the picture that these wait for
				v.urgent, v.waiting, v.covered = slices.Concat(v.waiting, v.urgent), nil, 0
			}
		}
		m.Server = r.server
		s.rebuild(m)
	case r.hops > maxHops || m.Server == "":
		r.eagerUntil = max(r.eagerUntil, r.giveUpAt)
		s.end(wire.Fail(wire.Lost, "the room's server cannot be reached"))
	default:
		r.at = 0
	}
}

// Prepared tells the server that this client is ready for the move that it announced.
func (s *Session) Prepared() {
	if s.State == Connected {
		s.sendControl(s.now, wire.Ordered, wire.Message{Type: wire.Move})
	}
}

// Moving reports whether the session is between two servers, and has not been for long.
func (s *Session) Moving() bool {
	return s.State == Reconnecting && s.redial.eagerUntil > 0 && s.now < s.redial.movedAt+unnoticed
}

// renew starts the session over for a room that has gone back to a checkpoint, and so knows less
// than this client does. Its entities stay until the room has named them again.
func (s *Session) renew() {
	s.received, s.backlog, s.level, s.hello.Tick = 0, wire.Backlog{}, nil, 0
	for i, v := range &s.Views {
		if v == nil {
			continue
		}
		v.failCalls()
		v.receiver, v.first, v.whole, v.timeline = nil, 0, 0, timeline{}
		v.waiting, v.covered, v.born, v.fired = nil, 0, 0, nil
		for _, e := range v.slots {
			e.Born, e.goneAt = 0, min(e.goneAt, 1)
		}
		if v.Err != nil {
			s.tell(wire.Message{Type: wire.Unseat, View: i})
		} else if i != s.hello.View {
			v.askForSeat()
		}
	}
}
