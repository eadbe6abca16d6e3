package asteroids

import (
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/arcade/bottest"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/ticktest"
)

func TestBotsAloneClearAWave(t *testing.T) {
	r := bottest.Seat(t, Game, ticktest.Config{}, tickwire.Normal, tickwire.Normal, tickwire.Normal)
	r.RunUntil("wave 2", func() bool { return Room.Get(r.World()).Wave == 2 })
}

func TestHardBotsBeatEasyOnes(t *testing.T) {
	bottest.WantHardToBeatEasy(t, Game, nil, func(r *room) { r.Run(20 * time.Second) })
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
