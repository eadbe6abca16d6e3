package starter

import (
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

// These run the real room and real clients on a manual clock, so none of them waits.

func TestTouchingACoinScores(t *testing.T) {
	room := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	player := room.Join(client.Options{Network: ticktest.Home})
	before := player.Me().Score()
	room.Do(func(w *tickwire.World) {
		for _, runner := range Runners.All(w) {
			Coins.Spawn(w, nil, Coin{Pos: runner.Pos.Add(geom.V(RunnerRadius, 0))})
		}
	})
	room.Run(time.Second)
	if got := player.Me().Score(); got != before+1 {
		t.Errorf("the score went from %d to %d, want one point more", before, got)
	}
}

func TestTheBotCollectsCoinsOverABadNetwork(t *testing.T) {
	room := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	bot := room.Join(client.Options{Bot: tickwire.Hard, Network: ticktest.Mobile})
	room.RunUntil("ten coins", func() bool { return bot.Me().Score() >= 10 })
}
