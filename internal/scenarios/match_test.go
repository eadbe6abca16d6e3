package scenarios

import (
	"fmt"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/ticktest"
)

// race is a match that the first to run 300 units wins.
func race(match tickwire.Match) tickwire.Game[Input] {
	game := field()
	match.Start = func(w *World) {
		for id := range runners.All(w) {
			*runners.Teleport(w, id) = Runner{}
		}
	}
	game.Match = &match
	game.Tick = func(w *World) {
		for id, r := range runners.All(w) {
			if r.Pos.X >= 300 {
				runners.Owner(w, id).AddScore(1)
				defer w.EndMatch()
			}
		}
	}
	return game
}

func outcome(room *ticktest.Room[Input], request func(func(error))) (text string) {
	request(func(err error) { text = fmt.Sprint(err) })
	room.RunUntil("the outcome", func() bool { return text != "" })
	return text
}

func reach(room *ticktest.Room[Input], phase tickwire.Phase) {
	room.RunUntil("the phase "+phase.String(), func() bool { return room.World().Phase() == phase })
}

func TestAMatchFromLobbyToRematch(t *testing.T) {
	room := ticktest.New(t, race(tickwire.Match{MinPlayers: 2}), ticktest.Config{})
	host := room.Join(over(lag(100 * time.Millisecond)))
	equal(t, "starting alone", outcome(room, host.Start), "the match needs at least 2 players")
	guest := room.Join(over(lag(100 * time.Millisecond)))
	equal(t, "a guest starting", outcome(room, guest.Start), "only the host can start the match")
	guest.Input(Input{X: 1})
	host.Start(nil)
	reach(room, tickwire.Countdown)
	began, late := room.Now(), room.Dial(client.Options{})
	equal(t, "starting twice", outcome(room, host.Start), "the match has already started")
	reach(room, tickwire.Playing)
	between(t, "the countdown", room.Now()-began, 3*time.Second-tick, 3*time.Second+tick)
	between(t, "the distance run before the start", truth(room, guest).Pos.X, 0, 10)
	equal(t, "a latecomer's reason", reason(late.Room), "match-started")
	room.Run(500 * time.Millisecond)
	equal(t, "corrections at the start", guest.Stats().Corrections, 0)

	reach(room, tickwire.Results)
	room.Run(time.Second)
	results := func() string {
		first, second := host.World().Standings()[0], host.World().Standings()[1]
		return fmt.Sprint(first.Seat, first.Score, first.Outcome, second.Outcome)
	}
	equal(t, "the results", results(), fmt.Sprint(1, 1, tickwire.Victory, tickwire.Defeat))

	host.Input(Input{X: 1})
	outcome(room, guest.Rematch)
	room.Run(time.Second)
	equal(t, "the phase after one vote", room.World().Phase(), tickwire.Results)
	outcome(room, host.Rematch)
	reach(room, tickwire.Playing)
	reach(room, tickwire.Results)
	room.Run(time.Second)
	equal(t, "the results of a tie", results(), fmt.Sprint(0, 1, tickwire.Draw, tickwire.Draw))
}

func TestLoadingWaitsForASlowPageButNotForEver(t *testing.T) {
	room := ticktest.New(t, race(tickwire.Match{Loading: 5 * time.Second, LateJoin: true}), ticktest.Config{})
	host, slow := room.Join(client.Options{}), room.Join(client.Options{})
	slow.FrameRate = 0
	outcome(room, host.Start)
	began := room.Now()
	reach(room, tickwire.Countdown)
	between(t, "the wait", room.Now()-began, 4800*time.Millisecond, 5*time.Second)
	reach(room, tickwire.Playing)
	room.Join(client.Options{})
}

func TestOnlyTheHostKicksAndTheRolePassesOn(t *testing.T) {
	room := ticktest.New(t, race(tickwire.Match{}), ticktest.Config{})
	a, b, c := room.Join(client.Options{}), room.Join(client.Options{}), room.Join(client.Options{})
	kick := func(by, whom *ticktest.Client[Input]) string {
		id := whom.Me().ID()
		return outcome(room, func(done func(error)) { by.Kick(id, done) })
	}
	equal(t, "a guest kicking", kick(b, a), "only the host can remove a player")
	a.Reload()
	equal(t, "the host after a reload", room.World().Host().Seat(), 0)
	a.Leave()
	room.Run(time.Second)
	newcomer := room.Join(client.Options{})
	equal(t, "the host, though seat 0 is taken again", newcomer.World().Host().Seat(), 1)
	equal(t, "the new host kicking", kick(b, c), "<nil>")
	room.Run(time.Second)
	equal(t, "the kicked player's error", fmt.Sprint(c.Err()), "kicked: the host removed you from the room")
	equal(t, "kicking again", kick(b, c), "there is no such other player")
}

func TestANewcomerInTheHostsSeatIsNotTheHost(t *testing.T) {
	room := ticktest.New(t, race(tickwire.Match{}), ticktest.Config{})
	a, _ := room.Join(client.Options{}), room.Join(client.Options{})
	second, _ := a.AddPlayer("second")
	room.RunUntil("the second player", second.Ready)
	a.Leave()
	third, _ := second.AddPlayer("third") // in the same tick as the host's leaving
	room.RunUntil("the third player", third.Ready)
	equal(t, "the newcomer's seat and the host's", fmt.Sprint(third.Me().Seat(), room.World().Host().Seat()), "0 1")
}

func TestTeamsWinTogether(t *testing.T) {
	room := ticktest.New(t, race(tickwire.Match{}), ticktest.Config{})
	host := room.Join(client.Options{})
	room.Join(client.Options{})
	room.Join(client.Options{})
	outcome(room, host.Start)
	reach(room, tickwire.Playing)
	room.Do(func(w *World) {
		for p := range w.Players() {
			p.SetTeam([]int{1, 2, 2}[p.Seat()])
			p.SetScore([]int{5, 2, 4}[p.Seat()])
		}
		w.EndMatch()
	})
	var got []any
	for _, line := range room.World().Standings() {
		got = append(got, line.Seat, line.Outcome)
	}
	equal(t, "the results", fmt.Sprint(got...), fmt.Sprint(2, tickwire.Victory, 1, tickwire.Victory, 0, tickwire.Defeat))
}

func TestATeamKeepsThePointsOfThoseWhoLeaveIt(t *testing.T) {
	room := ticktest.New(t, race(tickwire.Match{Rematch: 10 * time.Second}), ticktest.Config{})
	host, leaver := room.Join(client.Options{}), room.Join(client.Options{})
	room.Join(client.Options{})
	room.Join(client.Options{})
	host.Start(nil)
	reach(room, tickwire.Playing)
	room.Do(func(w *World) {
		for p := range w.Players() {
			p.SetTeam([]int{1, 1, 1, 2}[p.Seat()])
			if p.AddScore([]int{0, 3, 3, 5}[p.Seat()]); p.Seat() == 2 {
				p.SetTeam(2)
			}
		}
	})
	leaver.Leave()
	room.Run(time.Second)
	equal(t, "the scores", fmt.Sprint(host.World().TeamScore(1), host.World().TeamScore(2)), "6 5")
	room.Do(func(w *World) { w.EndMatch() })
	equal(t, "the winner's seat", room.World().Standings()[0].Seat, 0)

	ended := room.Now()
	reach(room, tickwire.Countdown) // with no vote
	between(t, "how long the results were shown", room.Now()-ended, 10*time.Second, 11*time.Second)
	equal(t, "the score in the next match", room.World().TeamScore(1), 0)
}

func TestStartMatchWithTooFewPlayersLeavesTheResultsUp(t *testing.T) {
	game := field()
	game.Match = &tickwire.Match{MinPlayers: 2}
	room := ticktest.New(t, game, ticktest.Config{})
	a, b := settled(room, client.Options{}), settled(room, client.Options{})
	a.Start(nil)
	room.RunUntil("play", func() bool { return room.World().Phase() == tickwire.Playing })
	room.Do((*World).EndMatch)
	b.Leave()
	room.Run(time.Second)
	room.Do((*World).StartMatch)
	equal(t, "the phase", room.World().Phase(), tickwire.Results)
}
