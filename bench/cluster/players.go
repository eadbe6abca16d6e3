//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/bench/skirmish"
	"github.com/tickwire/tickwire/client"
)

// A player is a real client with an account, which notes what it sees of an outage.
type player struct {
	*client.Room[skirmish.Input]
	token  string
	id     tickwire.ID
	script func() skirmish.Input

	snapshots, tick int64
	playedAt        time.Time
	longestPause    time.Duration
	setBack         int64 // ticks
}

func newGuest(url string) (token string, err error) {
	var answer struct{ Token string }
	body, err := fetch(http.MethodPost, url+"/tickwire/games/skirmish/ticket", "")
	if err == nil {
		err = json.Unmarshal(body, &answer)
	}
	return answer.Token, err
}

func join(url, token string, index int) (p *player, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	p = &player{token: token, script: skirmish.Script(index)}
	if p.Room, err = client.Join(ctx, url, rounds(), client.Options{Token: token, Transport: client.WebSocket}); err != nil {
		return nil, err
	}
	p.id = p.Me().ID()
	return p, nil
}

// frame counts play as going on while snapshots come and the client's own inputs have a clock again.
func (p *player) frame(now time.Time) {
	if p.Update() != nil {
		return
	}
	p.Input(p.script())
	stats, tick := p.Stats(), p.World().Tick()
	if p.setBack, p.tick = max(p.setBack, p.tick-tick), tick; stats.Snapshots == p.snapshots || !stats.Connected || stats.InputLead == 0 {
		return
	}
	if !p.playedAt.IsZero() {
		p.longestPause = max(p.longestPause, now.Sub(p.playedAt))
	}
	p.snapshots, p.playedAt = stats.Snapshots, now
}

// storedScores returns the scores of an account's results, lowest first.
func (p *player) storedScores(url string) (scores []int, err error) {
	for after := ""; ; {
		var page struct {
			Results []struct{ Score int }
			Next    string
		}
		body, err := get(fmt.Sprintf("%s/tickwire/account/history?limit=100&after=%s", url, after), p.token)
		if err != nil {
			return nil, err
		} else if err := json.Unmarshal(body, &page); err != nil {
			return nil, err
		}
		for _, result := range page.Results {
			scores = append(scores, result.Score)
		}
		if after = page.Next; after == "" {
			slices.Sort(scores)
			return scores, nil
		}
	}
}

// A crowd gives all its players 60 frames a second.
type crowd struct {
	mu      sync.Mutex
	players []*player
}

func (c *crowd) run(ctx context.Context) {
	for ticker := time.NewTicker(time.Second / 60); ctx.Err() == nil; <-ticker.C {
		c.each(func(p *player) { p.frame(time.Now()) })
	}
}

func (c *crowd) each(visit func(*player)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, p := range c.players {
		visit(p)
	}
}

func (c *crowd) add(p *player) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.players = append(c.players, p)
}
