package room

import (
	"crypto/subtle"
	"slices"

	"github.com/tickwire/tickwire/internal/wire"
)

const (
	tokenSize  = 16
	levelPiece = 8 << 10
)

// A session is one client's stay in a room. It holds views, and outlives its sockets.
type session struct {
	token    string
	socket   *Socket // nil while the client is away
	views    [wire.MaxViews]*view
	backlog  wire.Backlog
	received int64
	// answered is set once the client has shown that it knows its token, and so could come back.
	answered bool
	// inherited is set from a change of server until the client is known to agree with this one.
	inherited *knowledge
}

func (s *session) count() (n int) {
	for _, v := range &s.views {
		if v != nil {
			n++
		}
	}
	return n
}

func (r *Room) session(token string) *session {
	for _, s := range r.sessions {
		if subtle.ConstantTimeCompare([]byte(s.token), []byte(token)) == 1 {
			return s
		}
	}
	return nil
}

// Admits returns why a client cannot come in now, or nil.
func (r *Room) Admits(hello *wire.Message) *wire.Error {
	switch {
	case r.end != nil && r.end.Reason == wire.Moved:
		return r.end
	case r.closing != nil || r.end != nil:
		return wire.Fail(wire.Closed, "the room has closed")
	case hello.Token == "":
		return r.hasPlace(hello.Spectate, r.arrivals)
	case r.session(hello.Token) == nil:
		return wire.Fail(wire.Expired, "your seat is no longer held")
	}
	return nil
}

func (r *Room) admit() {
	for _, s := range r.arrivals {
		switch {
		case s.closed != nil:
		case s.hello.Token != "":
			r.resume(s)
		default:
			var token [tokenSize]byte
			_, _ = r.tokens.Read(token[:]) // never fails
			session := &session{token: string(token[:])}
			r.sessions = append(r.sessions, session)
			r.begin(s, session)
		}
	}
	r.arrivals = r.arrivals[:0]
}

// begin starts a session's reliable messages afresh, for a client that knows nothing.
func (r *Room) begin(s *Socket, session *session) {
	s.session, session.socket = session, s
	session.backlog, session.received = wire.Backlog{}, 0
	// In pieces, or a client on a slow link would take the wait for silence.
	for rest := r.level; len(rest) > 0; {
		piece := rest[:min(len(rest), levelPiece)]
		rest = rest[len(piece):]
		r.tell(session, wire.Message{Type: wire.Level, More: len(rest) > 0, Payload: piece})
	}
	if why := r.seat(session, s.hello.View, s.hello, s.identity); why != nil {
		r.endSession(session, why)
		s.session = nil
		return
	}
	s.welcome = true
}

func (r *Room) resume(s *Socket) {
	session := r.session(s.hello.Token)
	if session == nil {
		s.close(wire.Fail(wire.Expired, "your seat is no longer held"))
		return
	}
	if old := session.socket; old != nil {
		old.close(wire.Fail(wire.Replaced, "this seat was taken up in another window"))
	}
	s.session, session.socket = session, s
	if first := slices.IndexFunc(session.views[:], func(v *view) bool { return v != nil }); first > 0 && !s.hello.Resumed {
		session.views[0], session.views[first] = session.views[first], nil
		session.views[0].index = 0
	}
	if known := session.inherited; known != nil && !known.covers(s.hello, session) {
		s.hello.Resumed, known.tick = false, -1
	} else if s.hello.Resumed {
		session.inherited = nil
	}
	for _, v := range &session.views {
		if v == nil {
			continue
		}
		// A reloaded page takes up its first view at once, and must ask for each of the others.
		v.sender, v.claimed = nil, v.claimed && s.hello.Resumed
		if v.claimed {
			r.restore(v)
		} else if v.index != s.hello.View {
			r.drop(v)
		}
	}
	if !s.hello.Resumed {
		r.inbox = slices.DeleteFunc(r.inbox, func(in inbound) bool { return in.session == session })
		r.begin(s, session)
	} else if s.welcome = session.backlog.Rewind(s.hello.Received); !s.welcome {
		r.endSession(session, wire.Fail(wire.Malformed, "the count of received messages is wrong"))
	}
}

// detach deals with the session of a socket that has closed.
func (r *Room) detach(s *Socket) {
	session := s.session
	if session == nil || session.socket != s {
		return
	}
	if reason := s.closed.Reason; reason != wire.Lost && reason != wire.Silent || r.Game.SeatHold < 0 || !session.answered {
		r.endSession(session, s.closed)
		return
	}
	session.socket = nil
	for _, v := range &session.views {
		if v != nil {
			r.drop(v)
		}
	}
}

func (r *Room) endSession(ended *session, why *wire.Error) {
	r.sessions = slices.DeleteFunc(r.sessions, func(s *session) bool { return s == ended })
	if ended.socket != nil {
		ended.socket.close(why)
	}
	for _, v := range &ended.views {
		if v != nil {
			r.unseat(v, nil)
		}
	}
}

// expire gives up on the sockets that have gone silent and the seats that were held long enough.
func (r *Room) expire() {
	for _, s := range r.sockets {
		if r.now-s.heardAt > wire.Silence && s.closed == nil {
			s.close(wire.Fail(wire.Silent, "nothing was heard for 10 seconds"))
			r.detach(s)
		}
	}
	r.dropStragglers()
	for i := 0; i < len(r.views); i++ {
		if v := r.views[i]; v.dropped && r.now >= v.heldUntil {
			r.unseat(v, wire.Fail(wire.Expired, "your seat is no longer held"))
			i--
		}
	}
}

// tell queues a reliable message. A client that falls too far behind is cut off.
func (r *Room) tell(session *session, m wire.Message) {
	limit := maxUnreceived + len(r.level)
	if session.backlog.Size() > limit {
		return
	}
	if session.backlog.Add(m.Encode(&r.scratch)); session.backlog.Size() > limit {
		why := wire.Fail(wire.TooSlow, "over 4 MB of events have not been read")
		if session.socket != nil {
			session.socket.close(why)
		}
		r.Do(func() { r.endSession(session, why) })
	}
}
