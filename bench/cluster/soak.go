//go:build linux

package main

import (
	"context"
	"crypto/rand"
	"fmt"
	random "math/rand/v2"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gobwas/ws"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/wire"
)

// soak has clients join, leave, stall and send rubbish, and prints what the three servers hold together.
func soak(c *cluster, clients int, lasts time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), lasts)
	defer cancel()
	var visits, failures atomic.Int64
	var running sync.WaitGroup
	fmt.Println("minute\tvisits\tfailed joins\theap MB\tRSS MB\tgoroutines\tdescriptors")
	began := time.Now()
	report := func() error {
		var heap, pages, goroutines, descriptors int
		for _, p := range c.servers {
			var bytes, count, size, resident int
			figures, err := get(p.url()+"/runtime", "")
			if err != nil {
				return err
			}
			memory, _ := os.ReadFile(fmt.Sprint("/proc/", p.Process.Pid, "/statm")) // it has just answered
			if _, err := fmt.Sscan(string(figures)+string(memory), &bytes, &count, &size, &resident); err != nil {
				return err
			}
			heap, pages, goroutines, descriptors = heap+bytes, pages+resident, goroutines+count, descriptors+p.descriptors()
		}
		fmt.Printf("%.1f\t%d\t%d\t%.1f\t%d\t%d\t%d\n", time.Since(began).Minutes(), visits.Load(), failures.Load(),
			float64(heap)/1e6, pages*os.Getpagesize()/1e6, goroutines, descriptors)
		return nil
	}
	err := report()
	for i := range clients {
		running.Go(func() {
			token, _ := newGuest(c.servers[0].url()) // without one, it plays unrecorded
			for ; ctx.Err() == nil; visits.Add(1) {
				server := c.servers[random.IntN(len(c.servers))]
				if i%5 == 0 {
					misbehave(server.address)
				} else if visit(ctx, server.url(), token, i) != nil {
					failures.Add(1)
				}
			}
		})
	}
	for ticker := time.NewTicker(lasts / 10); err == nil && ctx.Err() == nil; err = report() {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			running.Wait()
			time.Sleep(time.Minute) // for the seats that are held, and then the empty rooms
		}
	}
	return err
}

// visit plays for a while, perhaps with a stall, and then leaves.
func visit(ctx context.Context, url, token string, index int) error {
	p, err := join(url, token, index)
	if err != nil {
		time.Sleep(time.Second)
		return err
	}
	defer p.Leave()
	for frames := 30 + random.IntN(600); frames > 0 && ctx.Err() == nil; frames-- {
		if p.frame(time.Now()); random.IntN(1000) == 0 {
			time.Sleep(random.N(15 * time.Second))
		}
		time.Sleep(time.Second / 30)
	}
	return nil
}

// misbehave goes some way into a connection, sends rubbish or nothing, and vanishes without reading.
func misbehave(address string) {
	rubbish := make([]byte, random.IntN(1<<random.IntN(18)))
	_, _ = rand.Read(rubbish) // never fails
	frame := func(payload []byte) []byte { return ws.MustCompileFrame(ws.MaskFrame(ws.NewBinaryFrame(payload))) }
	var conn net.Conn
	var err error
	depth := random.IntN(4)
	if depth == 0 {
		conn, err = net.Dial("tcp", address)
	} else {
		conn, _, _, err = ws.Dial(context.Background(), "ws://"+address+"/tickwire/games/skirmish/socket")
	}
	if err != nil {
		time.Sleep(time.Second)
		return
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(5 * time.Second)) // the server may hang up at any point, so no error matters
	if depth >= 2 {
		game, _ := rounds().Compile()
		_, _ = conn.Write(frame((&wire.Message{Version: wire.Version, Schema: game.Hash}).Encode(&bits.Writer{})))
		time.Sleep(100 * time.Millisecond)
	}
	if depth > 0 && random.IntN(2) == 0 {
		rubbish = frame(rubbish)
	}
	if random.IntN(4) > 0 {
		_, _ = conn.Write(rubbish)
	}
	time.Sleep(random.N(time.Second << random.IntN(5)))
}
