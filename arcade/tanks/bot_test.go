package tanks

import (
	"slices"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/arcade/bottest"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

func TestBotsAloneReachAScore(t *testing.T) {
	r := bottest.Seat(t, Game, ticktest.Config{Seed: 1}, slices.Repeat([]tickwire.Difficulty{tickwire.Normal}, 4)...)
	bottest.PlayTo(r, 3)
}

func TestHardBotsBeatEasyOnes(t *testing.T) {
	bottest.WantHardToBeatEasy(t, Game, nil, func(r *room) { bottest.PlayTo(r, 1) })
}

func TestABotOverTheNetworkFindsATankBehindAWall(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{Seed: 1, NoBots: true})
	hider := enter(r, geom.V(400, 360), 0)
	bot := r.Join(client.Options{Bot: tickwire.Hard, Network: ticktest.Mobile})
	id, _ := tankOf(r, bot)
	r.Do(func(w *tickwire.World) { Tanks.Teleport(w, id).Pos = geom.V(200, 180) })
	started := r.Now()
	r.RunUntil("a kill", func() bool { return serverTank(r, hider).HP == 0 })
	if took := r.Now() - started; took > 15*time.Second {
		t.Errorf("it took %v", took)
	}
}

func TestBotsLeaveANewcomerAloneUntilItDrives(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{Seed: 1, NoBots: true})
	p := r.Join(client.Options{})
	r.Do(func(w *tickwire.World) { w.AddBot(tickwire.Hard) })
	r.Run(20 * time.Second)
	if hp := serverTank(r, p).HP; hp != FullHP {
		t.Errorf("the newcomer has %d HP", hp)
	}
	p.Input(Input{Throttle: 1})
	r.RunUntil("a hit", func() bool { return serverTank(r, p).HP < FullHP })
}

func TestBotsEaseOffAPlayerWhoIsLosing(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{Seed: 1, Lax: true})
	r.Join(client.Options{})
	bottest.PlayTo(r, closeMatch)
	var levels []tickwire.Difficulty
	for p := range r.World().Players() {
		if p.IsBot() {
			levels = append(levels, p.Difficulty())
		}
	}
	if want := slices.Repeat([]tickwire.Difficulty{tickwire.Easy}, botsFillTo-1); !slices.Equal(levels, want) {
		t.Errorf("the bots' difficulties are %v, want %v", levels, want)
	}
}
