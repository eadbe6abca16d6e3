package server

import (
	"time"

	"github.com/tickwire/tickwire/internal/datagram"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/socket"
	"github.com/tickwire/tickwire/internal/wire"
)

// A link joins one client's WebSocket and datagrams to its socket in the room core.
// Once attached, it belongs to the room's goroutine.
type link struct {
	server  *Server
	conn    *socket.Conn
	peer    *datagram.Peer
	core    *room.Room
	socket  *room.Socket
	closed  bool
	traffic *traffic // its room's

	leave               func()
	stranger            bool // its page's origin is not known here
	address, game, code string
	since               time.Duration
}

func (l *link) poll(now socket.Moment, buf []byte) {
	now.Rough = !l.socket.Timed()
	if why := l.conn.Poll(now, buf, l); why != nil {
		l.core.Lose(l.socket, why)
	}
	if l.peer != nil {
		l.peer.Poll(func(data []byte, at time.Duration) {
			l.traffic.up += int64(len(data))
			l.core.Receive(l.socket, data, room.Arrival{Channel: wire.Datagram, At: at})
		})
	}
}

// Message implements socket.Handler.
func (l *link) Message(data []byte, at time.Duration, rough bool) {
	l.traffic.up += int64(len(data))
	l.core.Receive(l.socket, data, room.Arrival{At: at, Rough: rough})
}

// Send implements room.Link.
func (l *link) Send(channel wire.Channel, message []byte) {
	if l.traffic.down += int64(len(message)); channel == wire.Ordered {
		l.conn.Send(message)
	} else if l.peer != nil {
		l.peer.Send(message)
	}
}

// Offer implements room.Link.
func (l *link) Offer() (offer wire.Message) {
	if l.server.config.WebTransport == WebTransportOff {
		return wire.Message{Type: wire.Offer}
	}
	l.closeDatagrams()
	l.peer, offer = l.server.datagrams.Offer()
	return offer
}

func (l *link) closeDatagrams() {
	if l.peer != nil {
		l.peer.Close()
	}
}

// Close implements room.Link.
func (l *link) Close(why *wire.Error) {
	l.closed = true
	l.server.capacity.connections.Add(-1)
	l.server.chores.Go(func() { l.finish("disconnected", why) })
}

// finish logs the end of the link and closes it, which takes a moment.
func (l *link) finish(what string, why *wire.Error) {
	defer l.leave()
	l.server.log.Info(what, "game", l.game, "room", l.code, "address", l.address,
		"reason", why.Reason, "detail", why.Message, "lasted", (socket.Now() - l.since).Round(time.Millisecond))
	l.closeDatagrams()
	l.conn.Close(why.Reason)
}
