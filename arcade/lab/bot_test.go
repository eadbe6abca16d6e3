package lab

import (
	"slices"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/arcade/bottest"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/ticktest"
)

func TestABotAloneKeepsReachingGoals(t *testing.T) {
	r := bottest.Seat(t, Game, ticktest.Config{Seed: 1}, tickwire.Normal)
	for range 50 {
		goal, since := actual(r, Goals), r.Now()
		r.RunUntil("the goal to move", func() bool { return actual(r, Goals) != goal })
		if took := r.Now() - since; took > 8*time.Second {
			t.Errorf("the goal at %v took %v", goal.Pos, took)
		}
	}
}

func TestHardBotsBeatEasyOnes(t *testing.T) {
	bottest.WantHardToBeatEasy(t, Game, nil, func(r *room) { bottest.PlayTo(r, 5) })
}

func TestTheBotWaitsForAPlayerWhoIsNotRacing(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{Seed: 1})
	r.Join(client.Options{})
	bottest.PlayTo(r, sportingLead)
	before := bottest.Scores(r.World())
	r.Run(20 * time.Second)
	if after := bottest.Scores(r.World()); !slices.Equal(after, before) {
		t.Errorf("the scores went from %v to %v", before, after)
	}
}
