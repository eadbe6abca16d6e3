package gems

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

func finish(r *ticktest.Room[Input]) {
	r.Do((*tickwire.World).StartMatch)
	match{Room: r}.await(tickwire.Results)
}

func TestBotsAloneFinishAMatch(t *testing.T) {
	r := bottest.Seat(t, Game, ticktest.Config{Seed: 1}, tickwire.Easy, tickwire.Normal, tickwire.Hard)
	finish(r)
	if taken := Hunt.Get(r.World()).Taken; taken != 7 {
		t.Errorf("they took %d gems, want 7", taken)
	}
}

func TestHardBotsBeatEasyOnes(t *testing.T) {
	bottest.WantHardToBeatEasy(t, Game, Options{Gems: 3, FirstTo: true, MapSize: 700, ViewDistance: 150}, finish)
}

func TestABotSearchesTheSameWayWhereverAnUnseenGemLies(t *testing.T) {
	var ends []geom.Vec2
	for _, gem := range []geom.Vec2{{X: 100, Y: 1000}, {X: 1900, Y: 1000}} {
		options := Options{Gems: 1, MapSize: 2000, ViewDistance: 150}
		m := match{Room: bottest.Seat(t, Game, ticktest.Config{Seed: 1, Options: options}, tickwire.Hard)}
		m.Do((*tickwire.World).StartMatch)
		m.await(tickwire.Playing)
		m.arrange(gem, geom.V(1000, 1000))
		m.Run(2 * time.Second)
		for _, ball := range Balls.All(m.World()) {
			ends = append(ends, ball.Pos)
		}
	}
	if ends[0] != ends[1] || ends[0].Dist(geom.V(1000, 1000)) < 200 {
		t.Errorf("it ended at %v, want one place far from the start", ends)
	}
}

func TestTheCreatorChoosesTheBots(t *testing.T) {
	for choice, want := range map[tickwire.Difficulty][]tickwire.Difficulty{
		0:             nil,
		tickwire.Hard: {tickwire.Hard, tickwire.Hard},
	} {
		r := ticktest.New(t, Game, ticktest.Config{Options: Options{Gems: 1, MapSize: 900, ViewDistance: 150, Bots: choice}})
		r.Join(client.Options{})
		r.Run(time.Second)
		var bots []tickwire.Difficulty
		for p := range r.World().Players() {
			if p.IsBot() {
				bots = append(bots, p.Difficulty())
			}
		}
		if !slices.Equal(bots, want) {
			t.Errorf("choice %d seated %v, want %v", choice, bots, want)
		}
	}
}

func TestABotStandsInForADroppedPlayerAfterAWait(t *testing.T) {
	m := play(t, 5, false)
	start := geom.V(100, 100)
	m.arrange(geom.V(200, 100), start, geom.V(500, 500))
	m.screens[0].SetOffline(true)
	m.RunUntil("the drop", func() bool { return m.World().Player(m.screens[0].Me().ID()).Dropped() })
	dropped := m.Now()
	bottest.PlayTo(m.Room, 1)
	if took := m.Now() - dropped; took < standInWait || took > standInWait+2*time.Second {
		t.Errorf("it took the gem beside it after %v", took)
	}
}
