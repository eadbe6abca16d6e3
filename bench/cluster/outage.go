//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// An outage is what players and the database saw of a deploy or a crash.
type outage struct {
	rooms, results        int
	pauses                []time.Duration // each player's longest, in order
	setBack               time.Duration
	ended, lost, repeated int     // players whose seat ended or changed, and results
	natsIn, natsOut       float64 // bytes a second for each room, before the outage
}

func (o outage) err() error {
	if o.ended+o.lost+o.repeated > 0 || o.results == 0 {
		return fmt.Errorf("%d seats ended; of %d results, %d were lost and %d stored twice", o.ended, o.results, o.lost, o.repeated)
	}
	return nil
}

func (o outage) print() error {
	at := func(percent int) time.Duration {
		return o.pauses[(len(o.pauses)-1)*percent/100].Round(time.Millisecond)
	}
	fmt.Printf("%d players in %d rooms; %d seats ended\n", len(o.pauses), o.rooms, o.ended)
	fmt.Printf("each player's longest pause: median %v, p99 %v, most %v\n", at(50), at(99), at(100))
	fmt.Printf("furthest that a match went back: %v\n", o.setBack.Round(time.Millisecond))
	fmt.Printf("%d players' results stored; %d lost, %d twice\n", o.results, o.lost, o.repeated)
	fmt.Printf("NATS, for each room and second: %.0f bytes in, %.0f out\n", o.natsIn, o.natsOut)
	return o.err()
}

// disturb restarts each server in turn, or kills one, while players play.
func disturb(c *cluster, players int, kill bool) (report outage, err error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var everyone crowd
	go everyone.run(ctx)
	var joins errgroup.Group
	joins.SetLimit(4)
	for i := range players {
		joins.Go(func() error {
			url := c.servers[i%len(c.servers)].url()
			token, err := newGuest(url)
			if err != nil {
				return err
			}
			p, err := join(url, token, i)
			if err == nil {
				everyone.add(p)
			}
			return err
		})
	}
	if err := joins.Wait(); err != nil {
		return report, err
	}
	codes := map[string]bool{}
	everyone.each(func(p *player) { codes[p.Code()] = true })
	time.Sleep(time.Second)
	in, out := c.traffic(4 * time.Second)
	report.rooms, report.natsIn, report.natsOut = len(codes), in/float64(len(codes)), out/float64(len(codes))

	everyone.each(func(p *player) { p.longestPause = 0 })
	for i := range c.servers {
		if kill {
			err = c.killBusiest()
			break
		} else if err = errors.Join(c.stop(i, syscall.SIGTERM), c.start(i)); err != nil {
			break
		}
		time.Sleep(time.Second)
	}
	calm := time.Now().Add(time.Second)
	err = errors.Join(err, waitFor("everyone to play again", func() bool {
		back := true
		everyone.each(func(p *player) { back = back && (p.playedAt.After(calm) || p.Err() != nil) })
		return back
	}))
	if err != nil {
		return report, err
	}
	time.Sleep(2 * time.Second) // one more round, on the new servers
	err = report.audit(c, &everyone)
	return report, err
}

// killBusiest kills the server with the most sockets, and puts it last.
func (c *cluster) killBusiest() error {
	slices.SortFunc(c.servers[:], func(a, b process) int { return a.descriptors() - b.descriptors() })
	return c.stop(len(c.servers)-1, syscall.SIGKILL)
}

// traffic returns the bytes a second that NATS takes in and sends out over a while.
func (c *cluster) traffic(over time.Duration) (in, out float64) {
	before, _ := c.nats.Varz(nil) // never fails
	time.Sleep(over)
	after, _ := c.nats.Varz(nil)
	return float64(after.InBytes-before.InBytes) / over.Seconds(), float64(after.OutBytes-before.OutBytes) / over.Seconds()
}

func (o *outage) audit(c *cluster, everyone *crowd) error {
	shown := map[*player]int{}
	everyone.each(func(p *player) {
		o.pauses, o.setBack = append(o.pauses, p.longestPause), max(o.setBack, time.Duration(p.setBack)*time.Second/30)
		if p.Err() != nil || p.Me().ID() != p.id {
			fmt.Println("a seat in room", p.Code(), "ended or changed:", p.Err())
			o.ended++
		} else {
			shown[p] = p.Me().Score()
		}
	})
	slices.Sort(o.pauses)
	for p, score := range shown {
		var stored []int
		var err error
		if waited := waitFor("the last result", func() bool {
			stored, err = p.storedScores(c.servers[1].url())
			return err != nil || len(stored) > 0 && slices.Max(stored) >= score
		}); waited != nil || err != nil {
			return errors.Join(waited, err)
		}
		distinct := len(slices.Compact(slices.Clone(stored)))
		o.results, o.repeated, o.lost = o.results+len(stored), o.repeated+len(stored)-distinct, o.lost+slices.Max(stored)-distinct
	}
	return nil
}
