package replica

import (
	"time"

	"github.com/tickwire/tickwire/internal/wire"
)

const (
	firstRetry  = 500 * time.Millisecond
	latestRetry = 4 * time.Second
	// redialPatience is shorter than wire.Silence, to fit more attempts into the time a seat is held.
	redialPatience = 4 * time.Second
)

// redial is the state of a session's socket.
type redial struct {
	dialed   bool
	at       time.Duration // of the next attempt
	backoff  time.Duration
	giveUpAt time.Duration
}

func (s *Session) keepSocket(now time.Duration) {
	patience := wire.Silence
	if s.State == Reconnecting {
		patience = redialPatience
	}
	if s.redial.dialed && now-s.heardAt > patience {
		// An outage silences everyone at once, so their return needs spreading more widely.
		s.now, s.redial.backoff = max(s.now, now), max(s.redial.backoff, latestRetry/4)
		s.Lose()
	}
	if s.State != Closed && !s.redial.dialed && now >= s.redial.at {
		s.redial.dialed, s.heardAt, s.hello.Received = true, now, s.received
		s.link.Dial()
		s.sendControl(now, wire.Ordered, s.hello)
	}
}

func (s *Session) welcome(m *wire.Message) bool {
	s.State, s.Room, s.Private, s.Token = Connected, m.Room, m.Private, m.Token
	s.hello.Mode, s.hello.Room, s.hello.Token, s.hello.Resumed, s.hello.Payload = wire.ByCode, m.Room, m.Token, true, nil
	s.clock, s.route, s.redial.backoff = clock{}, route{transport: s.route.transport, urged: m.On}, 0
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
		s.down.Deliver(1<<62, func(channel wire.Channel, data []byte, _ time.Duration) { s.receive(channel, data, s.now) })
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
	held := why.Reason == wire.Lost || why.Reason == wire.Silent
	if !held || s.State != Reconnecting || s.Game.SeatHold < 0 || s.now > r.giveUpAt {
		s.Close(why)
		return
	}
	// A random share of the wait keeps everyone from coming back in the same instant.
	r.backoff = min(max(2*r.backoff, firstRetry), latestRetry)
	r.at = s.now + time.Duration(s.random.Int64N(int64(r.backoff)))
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
	if s.up != nil {
		s.up.Deliver(1<<62, func(channel wire.Channel, message []byte, _ time.Duration) { s.link.Send(channel, message) })
	}
	for message := s.backlog.Next(); message != nil && s.State == Connected; message = s.backlog.Next() {
		s.link.Send(wire.Ordered, message)
	}
	s.link.Send(wire.Ordered, (&wire.Message{Type: wire.Bye}).Encode(&s.scratch))
}
