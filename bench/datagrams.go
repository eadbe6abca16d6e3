//go:build linux

package main

import (
	"fmt"
	"net"
	"time"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/datagram"
	"github.com/tickwire/tickwire/internal/snapshot"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

const webTransport = "tickwire-webtransport"

// datagrams is what a player needs besides, to play over WebTransport as a real client does.
type datagrams struct {
	offers   chan *datagram.Peer
	open     bool
	receiver *snapshot.Receiver
	received int64   // the last input that the server has
	unheard  []int64 // the words of those since
}

func newDatagrams(game *world.Game) *datagrams {
	return &datagrams{offers: make(chan *datagram.Peer, 1), receiver: snapshot.NewReceiver(game, world.Nobody)}
}

// repeat makes a packet of one input carry all that may not have arrived.
func (d *datagrams) repeat(play *wire.Play, input []int64) {
	d.unheard = append(d.unheard, input...)
	play.Count = int(min(max(play.First-d.received, 1), int64(len(d.unheard)/len(input)), 30))
	d.unheard = append(d.unheard[:0], d.unheard[len(d.unheard)-play.Count*len(input):]...)
	play.Words, play.Numbered, play.First = d.unheard, true, play.First-int64(play.Count)+1
	d.receiver.Acknowledge(play, wire.Datagram)
}

func (l *load) moveToDatagrams(index int, conn net.Conn, p *player) error {
	d, control := p.datagrams, func(m wire.Message) []byte { return m.Encode(&bits.Writer{}) }
	send(conn, control(wire.Message{Type: wire.Offer}))
	peer := <-d.offers
	poll := func() { peer.Poll(func(data []byte, at time.Duration) { l.receive(p, data, at) }) }
	l.mu.Lock()
	defer l.mu.Unlock()
	for !d.open {
		if err := peer.Err(); err != nil {
			return fmt.Errorf("opening WebTransport: %w", err)
		}
		peer.Send(control(wire.Message{Type: wire.Probe}))
		l.mu.Unlock()
		time.Sleep(50 * time.Millisecond)
		l.mu.Lock()
		poll()
	}
	send(conn, control(wire.Message{Type: wire.Route, On: true}))
	l.counted++
	l.add(index, func(now time.Duration) {
		if poll(); d.receiver.Owes() {
			var ack wire.Play
			d.receiver.Acknowledge(&ack, wire.Ordered)
			send(conn, ack.Encode(&p.out, wire.Ordered, wire.InputFormat{Layout: p.game.Input}))
		}
		if message := p.tick(now); message != nil {
			l.up += len(message)
			peer.Send(message)
		}
	})
	return nil
}
