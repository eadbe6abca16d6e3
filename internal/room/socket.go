package room

import (
	"bytes"
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/snapshot"
	"github.com/tickwire/tickwire/internal/warm"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// The limits on what one socket may send. Each burst lets through what piles up in a stall.
const (
	playsPerTick        = 4
	playBurst           = 15 // seconds of one a tick
	controlRate         = 150
	controlBurst        = 2000
	seatRate, seatBurst = 1, 4 * wire.MaxViews // each costs a whole first state
	maxUnreceived       = 4 << 20              // reliable bytes, beyond the level, that a client may fall behind by
)

// A Link is the way back to one client. It must not block, and must copy what it keeps.
type Link interface {
	snapshot.Link
	// Offer returns how the client can open datagrams, with no token if it cannot.
	Offer() wire.Message
	// Close is the last call.
	Close(why *wire.Error)
}

// A Socket is one connection's life in a room. Its session may outlast it.
type Socket struct {
	link    Link
	hello   *wire.Message
	session *session
	closed  *wire.Error
	heardAt time.Duration
	route   wire.Channel

	footprint              warm.Set
	firstPacket, packets   int  // its part of the stage
	welcome, echo, asks    bool // what the next flush owes
	plays, controls, seats wire.Bucket
	others                 bool          // likewise
	notice                 *wire.Message // of a move, to be sent
	pinger
	preparing bool // for the move that it was told of
	identity  world.Identity
}

func (s *Socket) close(why *wire.Error) {
	if s.closed == nil {
		s.closed = why
	}
}

// Attach takes in a client that Admits has just accepted. It is greeted at the next tick.
func (r *Room) Attach(link Link, hello wire.Message, identity world.Identity, now time.Duration) *Socket {
	s := &Socket{identity: identity, link: link, hello: &hello, heardAt: now}
	if s.hello.Payload = nil; !hello.Resumed || hello.Token == "" {
		s.hello.View, s.hello.Resumed = 0, false
	}
	r.sockets, r.arrivals = append(r.sockets, s), append(r.arrivals, s)
	return s
}

// Lose reports that a socket has failed. If the reason is Lost, its seats are held.
func (r *Room) Lose(s *Socket, why *wire.Error) {
	if s.closed == nil {
		s.close(why)
		r.Do(func() { r.detach(s) })
	}
}

// An Arrival says how and when a message came.
type Arrival struct {
	Channel wire.Channel
	At      time.Duration
	// Rough is set if At is only known to be no earlier than the truth.
	Rough bool
}

// Receive takes in one message. It keeps nothing of data.
func (r *Room) Receive(s *Socket, data []byte, arrival Arrival) {
	if s.closed != nil {
		return
	}
	s.heardAt = max(s.heardAt, arrival.At)
	if s.session == nil {
		if m, ok := wire.Decode(data); ok && m.Type == wire.Bye {
			r.Lose(s, wire.Fail(wire.Left, "the client left"))
		} else {
			r.Lose(s, wire.Fail(wire.Malformed, "a message came before the welcome"))
		}
		return
	}
	s.session.answered, s.session.inherited = true, nil
	perSecond := r.Game.TickRate * max(1, s.session.count())
	switch control := wire.IsControl(data); {
	case len(data) > wire.MaxClientMessage:
		r.Lose(s, wire.Fail(wire.TooLarge, "a message is over 64 kB"))
	case control && !s.controls.Take(arrival.At, controlRate, controlBurst):
		r.Lose(s, wire.Fail(wire.TooFrequent, "more than 150 calls and events a second"))
	case control:
		r.receiveControl(s, data, arrival.Channel)
	case !s.plays.Take(arrival.At, playsPerTick*perSecond+controlRate, playBurst*perSecond+controlRate):
		r.Lose(s, wire.Fail(wire.TooFrequent, "more than four input messages a tick"))
	default:
		r.receivePlay(s, data, arrival)
	}
}

func (r *Room) receivePlay(s *Socket, data []byte, arrival Arrival) {
	play := &r.play
	if !play.Decode(data, arrival.Channel, r.format) {
		r.Lose(s, wire.Fail(wire.Malformed, "an input is malformed or out of range"))
		return
	}
	if play.Pong {
		s.pong(play, arrival)
	}
	v := s.session.views[play.View]
	if v != nil && v.sender == nil {
		v = nil
	}
	if play.Pong && !s.session.backlog.Confirm(play.Received) || v != nil && !v.sender.Acknowledge(arrival.At, play) {
		r.Lose(s, wire.Fail(wire.Malformed, "an acknowledgement names what was never sent"))
	} else if v != nil && v.player != nil {
		r.queueInputs(v, play, arrival.Channel)
	}
}

func (r *Room) receiveControl(s *Socket, data []byte, channel wire.Channel) {
	m, ok := wire.Decode(data)
	switch {
	case !ok || (channel == wire.Datagram) != (m.Type == wire.Probe):
		r.Lose(s, wire.Fail(wire.Malformed, "a message cannot be read"))
	case m.Type == wire.Bye:
		r.Lose(s, wire.Fail(wire.Left, "the client left"))
	case m.Type == wire.Probe:
		s.echo = true
	case m.Type == wire.Move:
		s.preparing = false
	case m.Type == wire.Missed:
		if v := s.session.views[m.View]; v != nil && r.Missed != nil {
			r.Missed(v.seat, m.Payload)
		}
	case m.Type == wire.Offer:
		s.asks = true
	case m.Type == wire.Route && m.On && !r.Game.Quiet:
		s.route = wire.Datagram
	case m.Type == wire.Route:
		s.route = wire.Ordered
	case m.Type == wire.Seat && !s.seats.Take(r.now, seatRate, seatBurst):
		r.Lose(s, wire.Fail(wire.TooFrequent, "more than one new player a second"))
	case r.clientMaySend(&m):
		s.session.received++
		m.Payload = bytes.Clone(m.Payload)
		r.inbox = append(r.inbox, inbound{s.session, m})
	default:
		r.Lose(s, wire.Fail(wire.Malformed, "the game declares no such message from a client"))
	}
}

// Flush sends what the last Step produced, and closes the links that have ended.
func (r *Room) Flush(now time.Duration) {
	for _, s := range r.sockets {
		if s.session != nil && s.session.socket == s {
			r.flush(s, now)
		}
	}
	r.stage.clear()
	r.sockets = slices.DeleteFunc(r.sockets, func(s *Socket) bool {
		if s.closed != nil {
			if s.closed.Reason == wire.Moved {
				r.send(s, wire.Ordered, *s.notice)
			}
			r.send(s, wire.Ordered, wire.Message{Type: wire.Bye, Error: *s.closed})
			s.link.Close(s.closed)
		}
		return s.closed != nil
	})
}

func (r *Room) flush(s *Socket, now time.Duration) {
	session := s.session
	if s.welcome {
		welcome := wire.Message{
			Type: wire.Welcome, Room: r.Code, Private: r.Private, On: r.Datagrams, Token: session.token,
			Resumed: s.hello.Resumed, Received: session.received,
		}
		if r.Others != nil {
			welcome.Server = r.Others()
		}
		r.send(s, wire.Ordered, welcome)
	}
	if s.closed != nil && s.closed.Reason == wire.TooSlow {
		return
	}
	for message := session.backlog.Next(); message != nil; message = session.backlog.Next() {
		s.link.Send(wire.Ordered, message)
	}
	if s.closed != nil {
		return
	}
	if s.asks {
		r.send(s, wire.Ordered, s.link.Offer())
	}
	if s.echo {
		r.send(s, wire.Datagram, wire.Message{Type: wire.Probe})
	}
	if s.others {
		s.others = false
		r.send(s, wire.Ordered, wire.Message{Type: wire.Others, Server: r.Others()})
	}
	if s.notice != nil {
		r.send(s, wire.Ordered, *s.notice)
	}
	if s.welcome, s.asks, s.echo, s.notice = false, false, false, nil; !r.frozen {
		r.ping(s, now) // which would confirm messages that the next server knows nothing of
	}
	r.sendSnapshots(s)
}

func (r *Room) send(s *Socket, channel wire.Channel, m wire.Message) {
	s.link.Send(channel, m.Encode(&r.scratch))
}
