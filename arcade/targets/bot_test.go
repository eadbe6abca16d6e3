package targets

import (
	"slices"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/arcade/bottest"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/ticktest"
)

func playRound(r *room) {
	r.RunUntil("a round", func() bool { return r.World().Tick() < Round.Get(r.World()).EndsAt })
	r.Run(RoundLength + longestWait)
}

func TestABotAlonePlaysARoundAtAPersonsPace(t *testing.T) {
	for difficulty, want := range map[tickwire.Difficulty][2]int{
		tickwire.Easy: {5, 10}, tickwire.Normal: {9, 14}, tickwire.Hard: {15, 22},
	} {
		game, hits := Game, map[tickwire.ID]bool{}
		game.Tick = func(w *tickwire.World) {
			for id, target := range Targets.All(w) {
				if target.Claim.Player != 0 {
					hits[id] = true
				}
			}
			tick(w)
		}
		playRound(bottest.Seat(t, game, ticktest.Config{Seed: 1}, difficulty))
		if t.Logf("difficulty %d hit %d", difficulty, len(hits)); len(hits) < want[0] || len(hits) > want[1] {
			t.Errorf("want %d to %d", want[0], want[1])
		}
	}
}

func TestHardBotsBeatEasyOnes(t *testing.T) {
	bottest.WantHardToBeatEasy(t, Game, nil, playRound)
}

func TestABotLeavesTheStartToPeople(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{})
	r.Join(client.Options{})
	r.Run(5 * time.Second)
	if players, round := len(bottest.Scores(r.World())), Round.Get(r.World()); players != botsFillTo || round.EndsAt != 0 {
		t.Errorf("there are %d players, and the round is %+v", players, round)
	}
}

// The bot's hits reach the server first, but its hand is the slower.
func TestAQuickerPlayerOnASlowLinkBeatsABotToEveryTarget(t *testing.T) {
	r := bottest.Seat(t, Game, ticktest.Config{Seed: 1})
	player := r.Join(client.Options{Network: slowLink})
	r.Do(func(w *tickwire.World) { w.AddBot(tickwire.Hard) })
	r.Run(3 * time.Second)
	react(r, player, 300*time.Millisecond)
	click(player, corner)
	playRound(r)
	if scores := bottest.Scores(r.World()); scores[0] < 10 || slices.Max(scores[1:]) > 0 {
		t.Errorf("the scores are %v, with the player's first", scores)
	}
}
