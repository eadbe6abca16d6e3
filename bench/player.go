//go:build linux

package main

import (
	"sync"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/bench/skirmish"
	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/datagram"
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// A player sends what a real client sends (inputs, acknowledgements, pongs) but decodes no
// snapshot, so that one core can be hundreds of them.
type player struct {
	game   *world.Game
	script func(input unsafe.Pointer)
	input  unsafe.Pointer
	row    rows.Row
	play   wire.Play
	out    bits.Writer

	pinged   bool
	pingedAt time.Duration
	next     int64 // the tick of the next input, or zero before the first ping
	numbered bool

	lastSnapshot time.Duration
	datagrams    *datagrams // nil over WebSocket alone
}

func newPlayer(game *world.Game, index int) *player {
	p, script := &player{game: game, input: game.InputType.New(), row: game.Input.NewRow()}, skirmish.Script(index)
	p.script = func(input unsafe.Pointer) { *(*skirmish.Input)(input) = script() }
	p.play = wire.Play{Count: 1, Words: p.row.Words, Behind: []int64{0}}
	return p
}

// receive reports whether the message was a snapshot.
func (p *player) receive(message []byte, now time.Duration) bool {
	if !wire.IsControl(message) {
		if p.play.Acked++; p.datagrams != nil {
			p.datagrams.received = p.datagrams.receiver.Skim(message).Received
		}
		return true
	}
	switch m, _ := wire.Decode(message); {
	case m.Type.Reliable():
		p.play.Received++
	case m.Type == wire.Offer:
		p.datagrams.offers <- datagram.Dial("127.0.0.1", &m, &sync.WaitGroup{})
	case m.Type == wire.Probe:
		p.datagrams.open = true
	case m.Type == wire.Ping:
		p.pinged, p.pingedAt, p.play.PingID = true, now, m.ID
		if due := int64(p.game.Ticks(m.Time-m.Origin)) + 2; due > p.next+1 || due < p.next-2 {
			p.next, p.numbered = due, true
		}
	}
	return false
}

// tick returns the next message, or nil if it is too early to play.
func (p *player) tick(now time.Duration) []byte {
	if p.next == 0 {
		return nil
	}
	p.script(p.input)
	p.game.Input.Load(p.row, p.input, nil, func(*schema.Type) {})
	p.play.Pong, p.play.Held, p.play.Numbered, p.play.First = p.pinged, max(0, now-p.pingedAt), p.numbered, p.next
	channel := wire.Ordered
	if p.datagrams != nil {
		channel = wire.Datagram
		p.datagrams.repeat(&p.play, p.row.Words[:len(p.game.Input.Leaves)])
	}
	message := p.play.Encode(&p.out, channel, wire.InputFormat{Layout: p.game.Input, Rewinds: p.game.Rewinds})
	p.pinged, p.numbered, p.play.Acked, p.next = false, false, 0, p.next+1
	return message
}
