//go:build linux

package main

import (
	"bufio"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gobwas/ws"
	"golang.org/x/sync/errgroup"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/bench/skirmish"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/socket"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

const (
	phases   = 32 // the instants in a tick that inputs are spread over
	decoders = 4  // the players that are real clients, and check what they get
)

// tally is what the clients have seen since it was last cleared.
type tally struct {
	down, up, snapshots int
	gaps                []time.Duration
	audits, mismatches  int
	bullets             int
}

// A load is every client of one run.
type load struct {
	url              string
	floor, datagrams bool
	loss             int
	game             tickwire.Game[skirmish.Input]
	rules            *world.Game

	mu               sync.Mutex
	phases           [phases][]func(now time.Duration)
	counted, dropped int
	tally
}

// start joins the players eight at a time. Each plays as soon as it is in.
func (l *load) start(players int) error {
	ws.DefaultDialer.TLSConfig = &tls.Config{InsecureSkipVerify: true} //nolint:gosec // the server is this program
	go l.pace()
	var joins errgroup.Group
	joins.SetLimit(8)
	stride := max(2, (players+decoders-1)/decoders)
	for index := range players {
		join := l.joinCounting
		if index%stride == 0 && !l.floor {
			join = l.joinDecoding
		}
		joins.Go(func() error { return join(index, fmt.Sprintf("p%07d", index)) })
	}
	return joins.Wait()
}

func (l *load) pace() {
	began := socket.Now()
	for slot := 0; ; slot++ {
		time.Sleep(began + time.Duration(slot)*time.Second/(30*phases) - socket.Now())
		l.mu.Lock()
		for _, tick := range l.phases[slot%phases] {
			tick(socket.Now())
		}
		l.mu.Unlock()
	}
}

func (l *load) add(index int, tick func(time.Duration)) {
	l.phases[index%phases] = append(l.phases[index%phases], tick)
}

func (l *load) joinCounting(index int, name string) error {
	conn, early, _, err := ws.Dial(context.Background(), strings.Replace(l.url, "http", "ws", 1)+"/tickwire/games/skirmish/socket")
	if err != nil {
		return err
	}
	if early == nil {
		early = bufio.NewReader(conn)
	}
	p, joined := newPlayer(l.rules, index), make(chan struct{})
	if l.datagrams {
		p.datagrams = newDatagrams(l.rules)
	}
	if l.floor {
		p.next = 1
	} else {
		hello := wire.Message{Type: wire.Hello, Version: wire.Version, Schema: l.rules.Hash, Name: name}
		send(conn, hello.Encode(&bits.Writer{}))
	}
	go l.count(early, p, sync.OnceFunc(func() { close(joined) }))
	<-joined
	if l.datagrams {
		return l.moveToDatagrams(index, conn, p)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.counted++
	l.add(index, func(now time.Duration) {
		if message := p.tick(now); message != nil {
			l.up += len(message)
			send(conn, message)
		}
	})
	return nil
}

func send(conn net.Conn, message []byte) {
	_, _ = conn.Write(ws.MustCompileFrame(ws.MaskFrame(ws.NewBinaryFrame(message)))) // the reader counts a drop
}

func (l *load) count(from io.Reader, p *player, joined func()) {
	defer joined()
	for buf := make([]byte, 0, 512); ; {
		header, err := ws.ReadHeaderBuffer(from, buf)
		if buf = slices.Grow(buf[:0], int(header.Length))[:header.Length]; err == nil {
			_, err = io.ReadFull(from, buf)
		}
		now := socket.Now()
		l.mu.Lock()
		if err != nil || header.OpCode == ws.OpClose {
			l.dropped++
			l.mu.Unlock()
			return
		}
		if l.receive(p, buf, now) {
			joined()
		}
		l.mu.Unlock()
	}
}

// receive counts a message, and reports whether it was a snapshot.
func (l *load) receive(p *player, message []byte, now time.Duration) bool {
	if l.down += len(message); !p.receive(message, now) {
		return false
	}
	if l.snapshots++; p.lastSnapshot != 0 {
		l.gaps = append(l.gaps, now-p.lastSnapshot)
	}
	p.lastSnapshot = now
	return true
}

// joinDecoding adds a real client, which once a second compares what it had with the server's world.
func (l *load) joinDecoding(index int, name string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	options := client.Options{Name: name, Transport: client.WebSocket}
	if l.datagrams {
		options.Transport = client.WebTransport
	}
	room, err := client.Join(ctx, l.url, l.game, options)
	if err != nil {
		return err
	}
	room.Netcode().Prediction = false // so that its own tank can be checked too
	script, had, ticks := skirmish.Script(index), map[int64][]skirmish.Item{}, 0
	check := func(truth skirmish.Picture, err error) {
		if items, caught := had[truth.Tick]; caught || err != nil {
			if l.audits++; err != nil || !truth.Matches(items) {
				l.mismatches++
			}
			l.bullets += len(slices.DeleteFunc(truth.Items, func(item skirmish.Item) bool { return item.Name != "" }))
		}
	}
	update := func(time.Duration) {
		if room.Err() != nil {
			return
		}
		if room.Update() != nil || !room.Stats().Connected {
			l.dropped++
		}
		if tick := room.World().Tick(); had[tick] == nil {
			had[tick] = skirmish.Take(room.World(), func(*tickwire.Player, geom.Vec2) bool { return true })
			delete(had, tick-60)
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.add(index+phases/2, update)
	l.add(index, func(now time.Duration) {
		if room.Input(script()); ticks%30 == 29 {
			client.Call(room, skirmish.Audit, struct{}{}, check)
		}
		ticks++
		update(now)
	})
	return nil
}
