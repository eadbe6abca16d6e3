package scenarios

import (
	"fmt"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/ticktest"
)

func derby(match tickwire.Match) tickwire.Game[struct{}] {
	idle := func(*World, *tickwire.Player, *struct{}) (in struct{}) { return in }
	return tickwire.Game[struct{}]{Name: "derby", Match: &match, Bot: tickwire.NewBot(idle).FillTo(4)}
}

// lineUp gives the people and the bots of two teams.
func lineUp(w *World) string {
	var people, bots [3]int
	for p := range w.Players() {
		if p.IsBot() {
			bots[p.Team()]++
		} else {
			people[p.Team()]++
		}
	}
	return fmt.Sprintf("%d+%d v %d+%d", people[1], bots[1], people[2], bots[2])
}

func TestPeopleAreSharedOutAndBotsMakeUpTheTeams(t *testing.T) {
	game := derby(tickwire.Match{Teams: 2})
	game.Join = func(_ *World, p *tickwire.Player) { equal(t, "whether Join sees a team", p.Team() != 0, true) }
	room := ticktest.New(t, game, ticktest.Config{})
	var joined []*ticktest.Client[struct{}]
	for _, want := range []string{"1+1 v 0+2", "1+1 v 1+1", "2+0 v 1+1", "2+0 v 2+0", "3+0 v 2+0"} {
		joined = append(joined, room.Join(client.Options{}))
		room.Run(time.Second)
		equal(t, "the teams", lineUp(room.World()), want)
	}
	joined[1].Leave()
	joined[3].Leave()
	room.Run(time.Second)
	equal(t, "the teams after two have left", lineUp(room.World()), "3+0 v 0+1")
	room.Do(func(w *World) { w.StartMatch() })
	room.Run(time.Second)
	equal(t, "the teams at the start", lineUp(room.World()), "2+0 v 1+1")
	equal(t, "the team of the last to arrive", joined[4].Me().Team(), 2)
}

func TestATimeLimitCountsOnlyPlayAndCanBeReplaced(t *testing.T) {
	game := derby(tickwire.Match{Start: func(w *World) { w.EndMatchAfter(10 * time.Second) }})
	room := ticktest.New(t, game, ticktest.Config{})
	room.Join(client.Options{})
	for _, want := range []int64{300, 600, 300} {
		room.Do(func(w *World) { w.StartMatch() })
		room.RunUntil("play", func() bool { return room.World().Phase() == tickwire.Playing })
		from := room.World().Tick()
		if want == 600 {
			room.Do(func(w *World) { from = w.Tick(); w.EndMatchAfter(20 * time.Second) })
		}
		room.RunUntil("results", func() bool { return room.World().Phase() == tickwire.Results })
		equal(t, "the ticks played", room.World().Tick()-from, want)
	}
}

func TestBotsLeaveABuildThatHasNoBot(t *testing.T) {
	game := derby(tickwire.Match{Teams: 2})
	room := ticktest.New(t, game, ticktest.Config{})
	room.Join(client.Options{})
	room.Run(time.Second)
	game.Bot, game.Parts = nil, []tickwire.Part{tickwire.Retired("$mind")}
	room = ticktest.New(t, game, ticktest.Config{Saved: room.Save()})
	room.Run(time.Second)
	equal(t, "the teams", lineUp(room.World()), "1+0 v 0+0")
}
