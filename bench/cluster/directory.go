//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/wire"
)

// measureDirectory fills two servers with rooms, and asks the third about them.
func measureDirectory(c *cluster, sizes []int) error {
	fmt.Println("rooms\tNATS B/s in\tout\tlist: median, p99\tquick play: median, p99\tthird server's heap MB")
	opened, entry := 0, c.servers[2]
	for _, size := range sizes {
		for _, p := range c.servers[:2] {
			if _, err := get(fmt.Sprint(p.url(), "/open/", (size-opened)/2), ""); err != nil {
				return err
			}
		}
		opened = size
		time.Sleep(10 * time.Second)
		in, out := c.traffic(6 * time.Second)
		list, err := timed(func() error { _, err := get(entry.url()+"/tickwire/games/slow/rooms", ""); return err })
		if err != nil {
			return err
		}
		quickPlay, err := timed(func() error { return referral(entry.address) })
		if err != nil {
			return err
		}
		var heap float64
		figures, err := get(entry.url()+"/runtime", "")
		if err == nil {
			_, err = fmt.Sscan(string(figures), &heap)
		}
		if err != nil {
			return err
		}
		fmt.Printf("%d\t%.0f\t%.0f\t%s\t%s\t%.1f\n", size, in, out, list, quickPlay, heap/1e6)
	}
	return nil
}

func timed(request func() error) (summary string, err error) {
	times := make([]time.Duration, 300)
	for i := range times {
		time.Sleep(10 * time.Millisecond)
		start := time.Now()
		if err := request(); err != nil {
			return "", err
		}
		times[i] = time.Since(start).Round(10 * time.Microsecond)
	}
	slices.Sort(times)
	return fmt.Sprint(times[len(times)/2], ", ", times[len(times)*99/100]), nil
}

// referral is quick play from dialling until another server holds a seat.
func referral(address string) error {
	conn, _, _, err := ws.Dial(context.Background(), "ws://"+address+"/tickwire/games/slow/socket")
	if err != nil {
		return err
	}
	defer conn.Close()
	game, _ := slow.Compile()
	if err := wsutil.WriteClientBinary(conn, (&wire.Message{Version: wire.Version, Schema: game.Hash}).Encode(&bits.Writer{})); err != nil {
		return err
	}
	answer, err := wsutil.ReadServerBinary(conn)
	if m, _ := wire.Decode(answer); err == nil && m.Ticket == "" {
		return errors.New("quick play gave no ticket")
	}
	return err
}
