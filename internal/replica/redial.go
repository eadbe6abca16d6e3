package replica

import (
	"slices"
	"strings"
	"time"

	"github.com/tickwire/tickwire/internal/wire"
)

const (
	firstRetry  = 500 * time.Millisecond
	latestRetry = 4 * time.Second
	// redialPatience is shorter than wire.Silence, to fit more attempts into the time a seat is held.
	redialPatience = 4 * time.Second
	never          = 1 << 62
)

// redial is the state of a session's socket.
type redial struct {
	dialed   bool
	at       time.Duration // of the next attempt
	backoff  time.Duration
	giveUpAt time.Duration

	server string   // of the next attempt
	others []string // the servers to ask in turn, once that one has failed
	ticket string   // for the seat that the server holds, if it holds one
	hops   int      // moves since the last wait
	// eagerUntil is set by a move, after which the room is expected back at any moment.
	movedAt, eagerUntil time.Duration
}

// learn takes a list of servers to ask. The last resort is the one that was first asked.
func (r *redial) learn(servers string) { r.others = append(strings.Fields(servers), "") }

func (r *redial) turn() {
	if len(r.others) > 0 {
		r.server, r.others = r.others[0], append(r.others[1:], r.others[0])
	}
}

func (s *Session) keepSocket(now time.Duration) {
	r, patience := &s.redial, wire.Silence
	if s.State == Reconnecting {
		patience = redialPatience
	}
	if r.dialed && now-s.heardAt > patience {
		// An outage silences everyone at once, so their return needs spreading more widely.
		s.now, r.backoff = max(s.now, now), max(r.backoff, latestRetry/4)
		if s.State == Connected {
			r.turn() // the first of the others is the server that has gone silent
		}
		s.Lose()
	}
	if s.State != Closed && !r.dialed && now >= r.at {
		r.dialed, s.heardAt = true, now
		hello := s.hello
		if hello.Received, hello.Settled = s.received, s.backlog.Settled(); r.ticket != "" {
			hello.Ticket = r.ticket
		}
		if hello.Resumed {
			hello.View = max(0, slices.IndexFunc(s.Views[:], func(v *View) bool { return v != nil && v.Err == nil }))
			s.hello.View = hello.View
		}
		s.link.Dial(r.server)
		s.sendControl(now, wire.Ordered, hello)
	}
}

func (s *Session) welcome(m *wire.Message) bool {
	if s.hello.Resumed && !m.Resumed {
		s.renew()
	}
	s.State, s.Room, s.Private, s.Token = Connected, m.Room, m.Private, m.Token
	s.hello.Mode, s.hello.Room, s.hello.Token, s.hello.Resumed, s.hello.Payload = wire.ByCode, m.Room, m.Token, true, nil
	s.clock, s.route = clock{}, route{transport: s.route.transport, urged: m.On}
	s.redial = redial{dialed: true, server: s.redial.server}
	s.redial.learn(m.Server)
	for _, v := range &s.Views {
		if v != nil && v.receiver != nil {
			v.restart()
		}
	}
	return s.backlog.Rewind(m.Received)
}

// Lose reports that the socket has closed or could not be opened.
func (s *Session) Lose() {
	if s.down != nil { // the server's last words may still be in the simulator
		s.down.Deliver(never, func(channel wire.Channel, data []byte, _ time.Duration) { s.receive(channel, data, s.now) })
	}
	if s.redial.dialed {
		s.end(wire.Fail(wire.Lost, "the server cannot be reached"))
	}
}

// end takes in the end of a socket, and comes back on another if the seat may still be held.
func (s *Session) end(why *wire.Error) {
	r := &s.redial
	s.hangUp()
	if s.State == Connected {
		s.State, r.giveUpAt = Reconnecting, s.now+s.Game.SeatHold+wire.Silence
	}
	// In a cluster, a seat outlives its server even if the game holds none for a dropped player.
	eager, clustered := s.now < r.eagerUntil, len(r.others) > 1
	held := (why.Reason == wire.Lost || why.Reason == wire.Silent) && s.now <= r.giveUpAt
	switch {
	case s.State == Reconnecting && why.Reason == wire.Stale && s.hello.Build != "":
		s.move(&wire.Message{On: true}) // the server speaks another protocol, and cannot name its build
		return
	case s.State == Connecting && held && r.server != "":
		r.server, r.ticket = "", "" // the server that was named has gone, so the first must name another
	case !held || !eager && (s.State != Reconnecting || s.Game.SeatHold < 0 && !clustered):
		s.Close(why)
		return
	default:
		r.turn()
	}
	// A random share of the wait keeps everyone from coming back in the same instant.
	if r.backoff = min(max(2*r.backoff, firstRetry), latestRetry); eager {
		r.backoff = min(max((s.now-r.movedAt)/4, firstRetry/5), 2*firstRetry)
	} else if clustered {
		r.backoff = min(r.backoff, 2*firstRetry)
	}
	r.at, r.hops = s.now+time.Duration(s.random.Int64N(int64(r.backoff))), 0
}

func (s *Session) hangUp() {
	if s.redial.dialed {
		s.redial.dialed = false
		s.link.Hangup()
	}
	if s.up != nil {
		s.up.Clear()
		s.down.Clear()
	}
}

// Close ends the session for good, and gives up its seats if the server can be told.
func (s *Session) Close(why *wire.Error) {
	if s.State == Closed {
		return
	}
	if s.redial.dialed {
		s.goodbye()
	}
	s.hangUp()
	s.State, s.Err = Closed, why
	for _, v := range &s.Views {
		if v != nil {
			v.close(why)
		}
	}
}

// goodbye sends what is still waiting, with no simulated delay, and then the last message.
func (s *Session) goodbye() {
	s.release(never)
	for message := s.backlog.Next(); message != nil && s.State == Connected; message = s.backlog.Next() {
		s.link.Send(wire.Ordered, message)
	}
	s.link.Send(wire.Ordered, (&wire.Message{Type: wire.Bye}).Encode(&s.scratch))
}
