package scenarios

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

type mind struct{ thoughts int }

// sprinter runs right for 30 ticks at each level of difficulty, and then stops.
var sprinter = tickwire.NewBot(func(_ *World, me *Player, m *mind) Input {
	if m.thoughts++; m.thoughts > 30*int(me.Difficulty()) {
		return Input{}
	}
	return Input{X: 100} // out of range, as no player could send it
})

func roster(w *World) (seats string) {
	for seat := range 4 {
		mark := "."
		for p := range w.Players() {
			if p.Seat() == seat {
				mark = map[bool]string{true: "b", false: "P"}[p.IsBot()]
			}
		}
		seats += mark
	}
	return seats
}

func TestBotsFillEmptySeatsAndGiveWay(t *testing.T) {
	game := field()
	game.MaxPlayers, game.Bot = 4, sprinter.FillTo(3)
	room := ticktest.New(t, game, ticktest.Config{})
	room.Run(time.Second)
	equal(t, "an empty room", roster(room.World()), "....")
	var people []*ticktest.Client[Input]
	for _, want := range []string{"Pbb.", "PbP.", "PPP.", "PPPP"} {
		people = append(people, room.Join(client.Options{}))
		equal(t, "the seats", roster(people[0].World()), want)
	}
	people[1].Leave()
	people[2].Leave()
	room.Run(3 * time.Second)
	equal(t, "the seats after two have left", roster(room.World()), "Pb.P")
	between(t, "how far the bot ran", drawn(people[0], runners)[2].Value.Pos.X, 599, 601)

	room = ticktest.New(t, game, ticktest.Config{NoBots: true})
	room.Join(client.Options{})
	room.Do(func(w *World) { w.FillWithBots(4, tickwire.Hard) })
	room.Run(time.Second)
	equal(t, "a room without bots", roster(room.World()), "P...")
}

func TestTheSameBotPlaysInTheServerAndOverTheNetwork(t *testing.T) {
	game := field()
	game.Bot = sprinter
	room := ticktest.New(t, game, ticktest.Config{})
	room.Do(func(w *World) { w.AddBot(tickwire.Hard) })
	room.Run(time.Second)
	room = ticktest.New(t, game, ticktest.Config{Saved: room.Save()}) // its memory is in the world
	room.Join(client.Options{Bot: tickwire.Hard, Network: ticktest.Home})
	room.Run(40 * time.Second)
	equal(t, "the seats", roster(room.World()), "bb..")
	for _, r := range runners.All(room.World()) {
		between(t, "how far it ran", r.Pos.X, 899, 901)
	}
}

func TestABotStandsInForADroppedPlayer(t *testing.T) {
	game := field()
	game.Bot = sprinter.StandingIn()
	room := ticktest.New(t, game, ticktest.Config{})
	c := settled(room, client.Options{})
	c.Cut()
	c.FrameRate = 0
	room.Run(time.Second)
	c.FrameRate = 60
	room.RunUntil("the return", func() bool { return c.Stats().Connected })
	room.Run(3 * tick)
	back := truth(room, c).Pos.X
	room.Run(2 * time.Second)
	between(t, "how far it was run", back, 290, 600)
	equal(t, "where it is later", truth(room, c).Pos.X, back)
}

func TestABotKnowsOnlyWhatItsSeatIsSentAndCannotWrite(t *testing.T) {
	type Map struct {
		Size     int
		Treasure int `net:"-"`
	}
	level, cheat := tickwire.NewLevel[Map](), false
	var knowledge, log string
	var hidden ID
	game := fog(nearSpies())
	game.Parts = append(game.Parts, level)
	game.Open = func(w *World) {
		level.Set(w, Map{1, 2})
		spies.Spawn(w, nil, Spy{Note: "near"})
		hidden = spies.Spawn(w, nil, Spy{Pos: geom.Vec3{X: 500}, Note: "far"})
		things.Spawn(w, nil, Thing{Small: 1, Secret: 2, Speed: geom.V(0, 3), Friend: hidden})
		w.AddBot(tickwire.Easy)
	}
	game.Bot = tickwire.NewBot(func(w *World, _ *Player, _ *struct{}) Input {
		_, found := spies.Get(w, hidden)
		knowledge = fmt.Sprint(spies.Count(w), found, level.Get(w))
		for _, spy := range spies.All(w) {
			knowledge += spy.Note
		}
		for id, thing := range things.All(w) {
			if knowledge += fmt.Sprint(thing.Small, thing.Secret, thing.Speed.Y, thing.Friend); cheat {
				things.Edit(w, id)
			}
		}
		return Input{}
	})
	room := ticktest.New(t, game, ticktest.Config{Report: func(problem string) { log += problem }})
	room.Run(time.Second)
	equal(t, "what it knows", knowledge, "1 false {1 0}near1 0 0 0")
	cheat = true
	room.Run(time.Second)
	equal(t, "whether a write is refused", strings.Contains(log, "a bot may only read the world"), true)
}

func TestBotsNeverHostAndNeverHoldUpAMatch(t *testing.T) {
	game := race(tickwire.Match{MinPlayers: 2})
	game.Bot = sprinter.FillTo(2)
	game.Open = func(w *World) { w.AddBot(tickwire.Hard) }
	room := ticktest.New(t, game, ticktest.Config{})
	c := room.Join(client.Options{})
	equal(t, "the host's seat", room.World().Host().Seat(), 1)
	equal(t, "starting", outcome(room, c.Start), "<nil>")
	reach(room, tickwire.Results)
	room.Run(5 * time.Second)
	equal(t, "the phase before anyone votes", room.World().Phase(), tickwire.Results)
	equal(t, "whether a bot won", room.World().Standings()[0].Bot, true)
	c.Rematch(nil)
	reach(room, tickwire.Playing)
}

func TestAMatchThatOnlyBotsAreLeftInReturnsToTheLobby(t *testing.T) {
	game := field()
	game.Match, game.Bot = &tickwire.Match{}, sprinter.FillTo(2)
	room := ticktest.New(t, game, ticktest.Config{})
	c := settled(room, client.Options{})
	c.Start(nil)
	room.RunUntil("play", func() bool { return room.World().Phase() == tickwire.Playing })
	c.Leave()
	room.Run(2 * time.Second)
	equal(t, "the phase", room.World().Phase(), tickwire.Waiting)
	back := room.Dial(client.Options{})
	room.Run(time.Second)
	equal(t, "the newcomer's refusal", reason(back.Room), "")
}

func TestKickingTwoBotsAtOnceLeavesBothSeatsEmpty(t *testing.T) {
	game := field()
	game.MaxPlayers, game.Match, game.Bot = 4, &tickwire.Match{}, sprinter.FillTo(3)
	room := ticktest.New(t, game, ticktest.Config{})
	c := settled(room, client.Options{})
	for p := range room.World().Players() {
		if p.IsBot() {
			c.Kick(p.ID(), nil)
		}
	}
	room.Run(time.Second)
	equal(t, "the seats", roster(room.World()), "P...")
}

func TestABotFillsInBesideASeatThatIsOnlyHeld(t *testing.T) {
	game := field()
	game.MaxPlayers, game.Bot = 4, sprinter.FillTo(2)
	room := ticktest.New(t, game, ticktest.Config{})
	room.Join(client.Options{})
	away := settled(room, client.Options{})
	away.Cut()
	away.FrameRate = 0
	room.Run(2 * time.Second)
	equal(t, "the seats at first", roster(room.World()), "PP..")
	room.Run(2 * time.Second)
	equal(t, "the seats after a while", roster(room.World()), "PPb.")
	away.FrameRate = 60
	room.Run(2 * time.Second)
	equal(t, "the seats once the player is back", roster(room.World()), "PP..")
}
