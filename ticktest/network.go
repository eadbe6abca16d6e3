package ticktest

import (
	"bytes"
	"math/rand/v2"
	"time"

	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/netsim"
	"github.com/tickwire/tickwire/internal/replica"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// A network is one client's side of the simulator.
type network struct {
	now                 *time.Duration // by the server's clock
	frozenUntil         time.Duration
	skew                time.Duration
	random              *rand.Rand
	conditions          client.Conditions
	interval            time.Duration
	dial                func(*link)
	refuse              func() bool
	identify            func() world.Identity
	watch               func([]byte)
	offline, udpBlocked bool
	link                *link
}

// A link is one socket, with its datagrams. It is also the room's link to the client.
type link struct {
	*network
	up, down  *netsim.Pipe
	held      []heldMessage // while offline
	socket    *room.Socket
	datagrams bool
	hungUp    bool // by the client
	closed    bool // by the server
	severed   bool
}

type heldMessage struct {
	pipe *netsim.Pipe
	data []byte
}

func (n *network) Now() time.Duration { return *n.now + n.skew }
func (n *network) Push()              {}
func (n *network) Wait()              {}

func (n *network) Dial(string) {
	n.link = &link{
		network: n, closed: n.offline || n.refuse(),
		up:   netsim.NewPipe(n.conditions, n.interval, n.random.Uint64()),
		down: netsim.NewPipe(n.conditions, n.interval, n.random.Uint64()),
	}
	if !n.link.closed {
		n.dial(n.link)
	}
}

func (n *network) Send(channel wire.Channel, message []byte) {
	n.link.carry(n.link.up, channel, message)
}
func (n *network) OpenDatagrams(*wire.Message) { n.link.datagrams = true }
func (n *network) CloseDatagrams()             { n.link.datagrams = false }

func (n *network) Hangup() {
	if n.link.hungUp = !n.offline; n.offline {
		n.link.held = nil
	}
	n.link = nil
}

func (n *network) Poll(session *replica.Session) {
	l := n.link
	if l == nil {
		return
	}
	l.down.Deliver(*n.now, func(channel wire.Channel, message []byte, at time.Duration) {
		if n.watch != nil {
			n.watch(message)
		}
		if l == n.link && (channel == wire.Ordered || l.datagrams) {
			session.Receive(channel, message, max(at, n.frozenUntil)+n.skew) // a frozen page cannot time it
		}
	})
	_, more := l.down.Next()
	if ended := l.closed && !more && (!n.offline || l.socket == nil); l == n.link && (ended || l.severed) {
		session.Lose()
	}
}

func (n *network) setOffline(offline bool) {
	if n.offline = offline; offline || n.link == nil {
		return
	}
	for _, m := range n.link.held {
		m.pipe.Send(*n.now, wire.Ordered, m.data)
	}
	n.link.held = nil
}

func (l *link) carry(pipe *netsim.Pipe, channel wire.Channel, message []byte) {
	switch {
	case channel == wire.Datagram && (l.offline || l.udpBlocked || !l.datagrams || len(message) > wire.MaxDatagram):
	case l.severed:
	case l.offline:
		l.held = append(l.held, heldMessage{pipe, bytes.Clone(message)})
	default:
		pipe.Send(*l.now, channel, message)
	}
}

func (l *link) cut() {
	l.up.Clear()
	l.down.Clear()
	l.held, l.hungUp, l.severed = nil, !l.offline, true
}

// serve is the server's poll.
func (l *link) serve(core *room.Room, now time.Duration) {
	l.up.Deliver(now, func(channel wire.Channel, message []byte, at time.Duration) {
		if l.socket != nil {
			// As on a real socket, only the last ordered message of a poll is timed exactly.
			next, more := l.up.Next()
			if rough := more && next <= now && channel == wire.Ordered; rough {
				core.Receive(l.socket, message, room.Arrival{At: next, Rough: true})
			} else {
				core.Receive(l.socket, message, room.Arrival{Channel: channel, At: at})
			}
		} else if !l.closed {
			l.greet(core, message)
		}
	})
	if _, more := l.up.Next(); !l.hungUp || more {
		return
	}
	if l.socket == nil {
		l.closed = true
	} else {
		core.Lose(l.socket, wire.Fail(wire.Lost, "the connection was closed"))
	}
}

func (l *link) greet(core *room.Room, message []byte) {
	hello, _ := wire.Decode(message)
	if why := core.Admits(&hello); why != nil {
		l.carry(l.down, wire.Ordered, (&wire.Message{Type: wire.Bye, Error: *why}).Encode(&bits.Writer{}))
		l.closed = true
		return
	}
	l.socket = core.Attach(serverSide{l}, hello, l.identify(), *l.now)
}

type serverSide struct{ *link }

func (s serverSide) Send(channel wire.Channel, message []byte) {
	if !s.hungUp {
		s.carry(s.down, channel, message)
	}
}

func (serverSide) Offer() wire.Message { return wire.Message{Type: wire.Offer, Token: "simulated"} }
func (s serverSide) Close(*wire.Error) { s.closed = true }
