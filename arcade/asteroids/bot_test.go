package asteroids

import (
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/ticktest"
)

func botsAlone(t *testing.T, config ticktest.Config, difficulties ...tickwire.Difficulty) *room {
	r := ticktest.New(t, Game, config)
	// A room with nobody in it would close. This spectator draws once a second, which costs little.
	r.Join(client.Options{Spectate: true}).FrameRate = 1
	r.Do(func(w *tickwire.World) {
		w.SetSnapshotRate(1)
		for _, difficulty := range difficulties {
			w.AddBot(difficulty)
		}
	})
	return r
}

func TestBotsAloneClearAWave(t *testing.T) {
	r := botsAlone(t, ticktest.Config{NoBots: true}, tickwire.Normal, tickwire.Normal, tickwire.Normal)
	r.RunUntil("wave 2", func() bool { return Room.Get(r.World()).Wave == 2 })
}

func TestHardBotsBeatEasyOnes(t *testing.T) {
	wins := 0
	for seed := range uint64(100) {
		seats := []tickwire.Difficulty{tickwire.Easy, tickwire.Hard}
		r := botsAlone(t, ticktest.Config{Seed: seed, NoBots: true, Lax: true}, seats[seed%2], seats[1-seed%2])
		r.Run(20 * time.Second)
		scores := map[tickwire.Difficulty]int{}
		for p := range r.World().Players() {
			scores[p.Difficulty()] = p.Score()
		}
		if scores[tickwire.Hard] > scores[tickwire.Easy] {
			wins++
		}
	}
	if t.Log(wins, "of 100"); wins < 80 {
		t.Fail()
	}
}

func TestALonePlayerGetsBotsAndChoosesTheirSkill(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{})
	p := r.Join(client.Options{})
	if err := client.Send(p.Room, ChooseBots, BotChoice{tickwire.Hard}); err != nil {
		t.Fatal(err)
	}
	r.RunUntil("two hard bots", func() bool {
		hard := 0
		for p := range r.World().Players() {
			if p.IsBot() && p.Difficulty() == tickwire.Hard {
				hard++
			}
		}
		return hard == 2
	})
}
