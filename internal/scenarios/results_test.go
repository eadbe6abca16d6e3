package scenarios

import (
	"fmt"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/ticktest"
)

func summary(result ticktest.Result) (text string) {
	for _, entry := range result.Entries {
		text += fmt.Sprintf("%q:%d ", entry.Account, entry.Score)
	}
	return text
}

func TestAMatchHasItsResultsIDFromItsStart(t *testing.T) {
	game := race(tickwire.Match{})
	game.Leaderboard, game.Bot = tickwire.TotalScore, sprinter
	room := ticktest.New(t, game, ticktest.Config{})
	host := room.Join(client.Options{Token: "ada"})
	room.Join(client.Options{Token: "bob", Bot: tickwire.Hard})
	host.Start(nil)
	reach(room, tickwire.Countdown)
	restored := ticktest.New(t, game, ticktest.Config{Saved: room.Save()})
	restored.Do(func(w *World) { w.EndMatch() })
	reach(room, tickwire.Results)
	host.Start(nil)
	reach(room, tickwire.Playing)
	room.Do(func(w *World) { w.EndMatch() })

	first, second := room.Results()[0], room.Results()[1]
	equal(t, "the result, in which a bot has no account", summary(first), `"":1 "ada":0 `)
	equal(t, "the id in the restored room", restored.Results()[0].ID, first.ID)
	equal(t, "whether the rematch has the same id", second.ID == first.ID, false)
}

func TestScoresAndProgressOutlastTheSeat(t *testing.T) {
	progress := tickwire.NewProgress[struct{ Visits int }]()
	game := field(progress)
	game.Leaderboard = tickwire.BestScore
	game.Join = func(_ *World, p *Player) {
		visits := progress.Get(p).Visits + 1
		progress.Set(p, struct{ Visits int }{visits})
		p.SetScore(10 * visits)
	}
	game.Leave = func(_ *World, p *Player) { p.RecordScore() }
	room := ticktest.New(t, game, ticktest.Config{})
	other := room.Join(client.Options{})
	for visit := 1; visit <= 2; visit++ {
		c := room.Join(client.Options{Token: "ada"})
		equal(t, "the visits that the player's client has", progress.Get(c.Me()).Visits, visit)
		equal(t, "those that another client has", progress.Get(other.World().Player(c.Me().ID())).Visits, 0)
		c.Leave()
		room.Run(time.Second)
	}
	equal(t, "the results", summary(room.Results()[0])+summary(room.Results()[1]), `"ada":10 "ada":20 `)
}
