package scenarios

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/ticktest"
)

// logged returns the field with hooks that write down what happens to each player.
func logged() (tickwire.Game[Input], *[]string) {
	game, log := field(), new([]string)
	note := func(what string, then func(*World, *Player)) func(*World, *Player) {
		return func(w *World, p *Player) {
			if *log = append(*log, what+" "+p.Name()); then != nil {
				then(w, p)
			}
		}
	}
	game.Join, game.Leave = note("join", game.Join), note("leave", nil)
	game.Drop, game.Return = note("drop", nil), note("return", nil)
	game.Close = func(*World) { *log = append(*log, "close") }
	return game, log
}

func story(log *[]string) string { return strings.Join(*log, ", ") }

func TestSeatsAreTheLowestFreeAndLeaversTakeTheirEntities(t *testing.T) {
	game, log := logged()
	room := ticktest.New(t, game, ticktest.Config{})
	a, b, c := room.Join(client.Options{Name: "a"}), room.Join(client.Options{Name: "b"}), room.Join(client.Options{})
	b.Leave()
	room.Run(time.Second)
	equal(t, "the runners left", len(drawn(a, runners)), 2)
	d := room.Join(client.Options{Name: "d"})
	equal(t, "the seats", fmt.Sprint(a.Me().Seat(), c.Me().Seat(), d.Me().Seat()), "0 2 1")
	room.Close()
	room.Run(time.Second)
	equal(t, "the story", story(log), "join a, join b, join Player 3, leave b, join d, leave a, leave Player 3, leave d, close")
	equal(t, "the reason", reason(a.Room), "room-closed")
}

func TestNamesAreOneTidyLineInAnyScript(t *testing.T) {
	for typed, want := range map[string]string{
		"  Zoë \t Ng\r\n":        "Zoë Ng",
		"👩‍👩‍👧 家族":               "👩‍👩‍👧 家族",
		"\u202eevil\x00\x1b[31m": "evil[31m",
		" \u200b ":               "Player 1",
		"<b>x</b>\xff":           "<b>x</b>\ufffd",
		strings.Repeat("語", 99):  strings.Repeat("語", 24),
	} {
		room := ticktest.New(t, field(), ticktest.Config{})
		equal(t, "the name", room.Join(client.Options{Name: typed}).Me().Name(), want)
	}
}

func TestADropIsNotALeave(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		game, log := logged()
		room := ticktest.New(t, game, ticktest.Config{})
		options := over(ticktest.Home)
		options.Name = "a"
		c := settled(room, options)
		id, seen := mine(c, runners).ID, comings(c, runners)
		var heard []int64
		client.On(c.Room, bang, func(n int64) { heard = append(heard, n) })
		var gone ID
		room.Do(func(w *World) { gone = things.Spawn(w, nil, Thing{}) })
		room.Run(time.Second)

		c.SetOffline(true)
		for n := range int64(20) {
			room.Do(func(w *World) {
				bang.Send(w, n)
				things.Remove(w, gone)
			})
			room.Run(time.Second)
		}
		equal(t, "connected while away", c.Stats().Connected, false)
		c.SetOffline(false)
		room.Converge(c)
		room.Run(time.Second)
		equal(t, "the events", fmt.Sprint(heard), "[0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19]")
		equal(t, "the runner's comings", *seen, "+")

		c.Reload()
		c.Input(Input{X: 1})
		room.Run(time.Second)
		equal(t, "the runner after a reload", mine(c, runners).ID, id)
		between(t, "its distance", truth(room, c).Pos.X, 200, 300)
		if got := story(log); got != "join a, drop a, return a" && got != "join a, drop a, return a, drop a, return a" {
			t.Errorf("the story is %q", got)
		}
	})
}

func TestAHeldSeatExpires(t *testing.T) {
	game, log := logged()
	room := ticktest.New(t, game, ticktest.Config{})
	c := room.Join(client.Options{Name: "a"})
	c.Cut()
	c.FrameRate = 0
	room.Run(29 * time.Second)
	equal(t, "the story while it is held", story(log), "join a, drop a")
	room.Run(2 * time.Second)
	equal(t, "the story after", story(log), "join a, drop a, leave a")
	c.FrameRate = 60
	c.Reload()
	equal(t, "the reason", reason(c.Room), "expired")
}

func TestTheSocketIsCutAtEachStageOfJoining(t *testing.T) {
	stories := map[string]bool{}
	for after := time.Duration(0); after < 500*time.Millisecond; after += 10 * time.Millisecond {
		game, log := logged()
		game.MaxPlayers = 1
		room := ticktest.New(t, game, ticktest.Config{})
		c := room.Dial(client.Options{Name: "a", Network: lag(100 * time.Millisecond)})
		room.Run(after)
		c.Cut()
		c.FrameRate = 0
		room.Run(31 * time.Second)
		stories[story(log)] = true
		room.Join(client.Options{})
	}
	equal(t, "the stories", fmt.Sprint(stories), "map[:true join a, drop a, leave a:true join a, leave a:true]")
}

func TestAPlayerWhoNeverLearnedOfTheSeatDoesNotHoldIt(t *testing.T) {
	game, log := logged()
	game.MaxPlayers = 1
	room := ticktest.New(t, game, ticktest.Config{})
	c := room.Dial(client.Options{Name: "a", Network: lag(200 * time.Millisecond)})
	room.RunUntil("the join", func() bool { return len(*log) > 0 })
	c.Cut()
	room.Run(3 * time.Second)
	equal(t, "the reason", reason(c.Room), "connection-lost")
	room.Join(client.Options{Name: "a"})
}

func TestAJoinThatTheHookRefusesFailsAtOnce(t *testing.T) {
	for want, refuse := range map[string]func(*Player){
		"kicked: members only": func(p *Player) { p.Kick("members only") },
		"room-crashed: joining failed because of an error in the game's rules": func(*Player) { panic("oops") },
	} {
		game, log := logged()
		join := game.Join
		game.Join = func(w *World, p *Player) {
			if join(w, p); p.Name() == "b" {
				refuse(p)
			}
		}
		room := ticktest.New(t, game, ticktest.Config{Report: func(string) {}})
		a, b := room.Join(client.Options{Name: "a"}), room.Dial(client.Options{Name: "b"})
		seen := comings(a, runners)
		room.Run(3 * tick)
		equal(t, "the error", fmt.Sprint(b.Err()), want)
		room.Converge(a)
		equal(t, "the story", story(log), "join a, join b, leave b")
		equal(t, "what another player saw", *seen, "+")
	}
}

func TestAResumeWhileTheOldSocketIsOpenIsNoLeave(t *testing.T) {
	game, log := logged()
	room := ticktest.New(t, game, ticktest.Config{})
	c := settled(room, client.Options{Name: "a"})
	id := mine(c, runners).ID
	c.SetOffline(true) // so that the server never hears of the old socket's end
	c.Reload()
	room.Run(time.Minute)
	equal(t, "the runner", mine(c, runners).ID, id)
	equal(t, "the story", story(log), "join a")
}

func TestACrowdHoldsFireThroughAnOutage(t *testing.T) {
	game, returns := field(), map[int64]int{}
	game.MaxPlayers, game.TickRate = 500, 10
	game.Parts[0] = runners.VisibleToOwner()
	game.Control = func(w *World, p *Player, in Input) {
		for _, r := range runners.EditOwned(w, p) {
			if in.Fire {
				r.Presses++
			}
		}
	}
	game.Return = func(w *World, _ *Player) { returns[w.Tick()]++ }
	room := ticktest.New(t, game, ticktest.Config{Lax: true})
	var crowd []*ticktest.Client[Input]
	for range 500 {
		c := room.Dial(over(lag(40 * time.Millisecond)))
		c.FrameRate, crowd = 10, append(crowd, c)
		c.Input(Input{Fire: true})
	}
	room.Run(3 * time.Second)
	for _, c := range crowd {
		c.SetOffline(true)
	}
	room.Run(10*time.Second + 200*time.Millisecond)
	before := truth(room, crowd[0]).Presses
	for _, c := range crowd {
		c.SetOffline(false)
	}
	room.Run(5 * time.Second)
	between(t, "shots in the 50 ticks since", truth(room, crowd[0]).Presses-before, 1, 50)
	back := 0
	for _, n := range returns {
		back += n
		between(t, "returns in one tick", n, 1, 50)
	}
	equal(t, "returns", back, 500)
}

func TestSpectatorsTakeNoSeat(t *testing.T) {
	game, log := logged()
	game.MaxPlayers, game.Chat = 1, true
	room := ticktest.New(t, game, ticktest.Config{})
	watcher := room.Join(client.Options{Spectate: true})
	player, late := room.Join(client.Options{Name: "a"}), room.Dial(client.Options{})
	tap(player, Input{Fire: true})
	watcher.Input(Input{X: 1})
	var refusal error
	watcher.Say("hello", func(err error) { refusal = err })
	room.Run(2 * time.Second)
	equal(t, "the story", story(log), "join a")
	equal(t, "the latecomer's reason", reason(late.Room), "room-full")
	equal(t, "what the spectator sees", drawn(watcher, runners)[0].Value, Runner{Presses: 1})
	equal(t, "the spectator's player", watcher.Me(), nil)
	equal(t, "the refusal", fmt.Sprint(refusal), "a spectator cannot do that")
}

func TestSeveralPlayersShareOneConnection(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		game, log := logged()
		game.MaxPlayers = 2
		room := ticktest.New(t, game, ticktest.Config{})
		options := over(ticktest.Home)
		options.Name = "a"
		left := settled(room, options)
		add := func(name string) *client.Room[Input] {
			added, _ := left.AddPlayer(name)
			room.RunUntil("another player", func() bool { return added.Ready() || added.Err() != nil })
			room.Run(time.Second)
			return added
		}
		own := func(r *client.Room[Input]) client.Entity[Runner] {
			all := slices.Collect(client.Entities(r, runners))
			return all[slices.IndexFunc(all, func(e client.Entity[Runner]) bool { return e.Mine })]
		}
		right := add("b")
		equal(t, "the third player's reason", reason(add("c")), "room-full")
		left.Input(Input{X: -1})
		right.Input(Input{X: 1, Fire: true})
		room.Run(tick + frame)
		between(t, "the left runner at once", own(left.Room).Value.Pos.X, -20, -0.01)
		between(t, "the right runner at once", own(right).Value.Pos.X, 0.01, 20)
		room.Run(time.Second)
		for _, r := range runners.Owned(left.World(), left.World().Player(right.Me().ID())) {
			equal(t, "the right player's secret in the left view", r.ReadyAt, 0)
		}
		equal(t, "corrections", left.Stats().Corrections+right.Stats().Corrections, 0)

		id := own(right).ID
		left.Reload()
		room.Run(time.Second)
		right = add("someone else")
		equal(t, "the right runner after a reload", own(right).ID, id)
		*log = nil
		left.Leave()
		room.Run(time.Second)
		equal(t, "the story", story(log), "leave a")
		equal(t, "whether the right player is connected", right.Stats().Connected, true)
	})
}

func TestDatagramsAreUsedWhenNeededAndGivenUpWhenBlocked(t *testing.T) {
	room := ticktest.New(t, field(), ticktest.Config{})
	jittery := client.Conditions{RoundTrip: 150 * time.Millisecond, Jitter: 40 * time.Millisecond}
	c := room.Join(client.Options{Network: jittery})
	c.Input(Input{X: 1})
	room.Run(time.Minute)
	equal(t, "datagrams on a clean link", c.Stats().Datagrams, false)
	c.SetNetwork(ticktest.Mobile)
	room.Run(5 * time.Second)
	equal(t, "datagrams on a lossy link", c.Stats().Datagrams, true)

	c.SetUDPBlocked(true)
	room.Run(3 * time.Second)
	before := c.Stats()
	equal(t, "the fallback", fmt.Sprint(before.Datagrams, " ", before.Fallback), "false datagrams stopped arriving")
	between(t, "how far behind the newest snapshot is", room.World().Tick()-c.World().Tick(), 0, 12)
	c.Input(Input{})
	room.Converge(c)

	blocked := room.Dial(client.Options{Network: ticktest.Home, Transport: client.WebTransport})
	blocked.SetUDPBlocked(true)
	room.Run(time.Second)
	equal(t, "connected with UDP blocked from the start", blocked.Stats().Connected, true)
	room.Run(3 * time.Second)
	equal(t, "the fallback", blocked.Stats().Fallback, "no datagram came back; UDP may be blocked")
}

func TestAReloadKeepsTheSecondSeatWhenTheFirstHasLeft(t *testing.T) {
	game := field()
	game.Match = &tickwire.Match{}
	room := ticktest.New(t, game, ticktest.Config{})
	c := settled(room, client.Options{})
	second, _ := c.AddPlayer("second")
	room.RunUntil("the second seat", second.Ready)
	c.Start(nil)
	room.RunUntil("play", func() bool { return room.World().Phase() == tickwire.Playing })
	c.Leave()
	room.Run(time.Second)
	c.Reload()
	equal(t, "the reason", reason(c.Room), "")
	equal(t, "the players", len(slices.Collect(room.World().Players())), 1)
}

func TestAConnectionLetsGoOfAPlayerWhoLeftAndStillFailsItsCalls(t *testing.T) {
	game := field()
	game.Match = &tickwire.Match{}
	room := ticktest.New(t, game, ticktest.Config{})
	c := settled(room, client.Options{})
	second, _ := c.AddPlayer("second")
	room.RunUntil("the second seat", second.Ready)
	second.Leave()
	room.Run(time.Second)
	var outcome error
	second.Start(func(err error) { outcome = err })
	room.Run(frame)
	equal(t, "the outcome of a call after leaving", outcome, tickwire.ErrGone)

	held := weak.Make(second)
	runtime.GC()
	equal(t, "whether the player is still in memory", held.Value() != nil, false)
	equal(t, "whether the first player is connected", c.Stats().Connected, true)
}

func TestAnEntityThatMovedDuringAnOutageIsDrawnWhereItIs(t *testing.T) {
	room := ticktest.New(t, field(), ticktest.Config{})
	c := settled(room, client.Options{})
	var id ID
	room.Do(func(w *World) { id = things.Spawn(w, nil, Thing{}) })
	room.Run(time.Second)
	c.Cut()
	room.Do(func(w *World) { things.Edit(w, id).Pos.X = 100 })
	room.Run(10 * time.Second)
	equal(t, "where it is drawn", drawn(c, things)[0].Value.Pos.X, 100)
}
