package server_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/server"
)

func TestAServerThatIsStoppedBeforeItHearsOfItsLossRecordsNothing(t *testing.T) {
	f := newFleet(t)
	career := tickwire.NewProgress[struct{ Server string }]()
	on := func(name string) tickwire.Game[Input] {
		return rounds(career, news.FromHost(func(w *World, _ string) {
			for p := range w.Players() {
				career.Set(p, struct{ Server string }{name})
				p.SetScore(len(name))
			}
			w.RecordRound()
			w.RecordRound()
		}))
	}
	heir, victim := f.add(on("heir"), server.Config{}), f.add(on("victim"), server.Config{})
	player, token := victim.open()
	victim.finishes(player, 1)
	f.stores(1, player)
	stale := victim.Room(player.Code())
	victim.kill()
	f.follows(player, heir)
	equal(t, "the error of sending", server.Send(heir.Room(player.Code()), news, ""), nil)
	f.stores(9, player)

	for range 2 {
		equal(t, "the error of sending to the copy", server.Send(stale, news, ""), nil)
	}
	victim.playing(func() { equal(t, "the error of closing", victim.Close(), nil) }, player)
	f.stores(9, player)
	heir.until("the progress to be stored", func() bool { return heir.Operator().Counts().ProgressWaiting == 0 }, player)
	visitor := heir.join(client.Options{Create: true, Token: token})
	equal(t, "whose progress is kept", career.Get(visitor.Me()).Server, "heir")
}

func TestAServerThatIsStoppedWhileNATSIsAwayStoresItsResults(t *testing.T) {
	f := newFleet(t)
	only := f.add(rounds(), server.Config{})
	player, _ := only.open()
	only.bus.cut(true)
	only.finishes(player, 5)
	only.playing(func() { equal(t, "the error of closing", only.Close(), nil) }, player)
	f.stores(5)
}

func TestNobodyTakesAMatchFromAServerThatHasOnlyLostNATS(t *testing.T) {
	f := newFleet(t)
	other, alone := f.add(rounds(), server.Config{}), f.add(rounds(), server.Config{})
	player, _ := alone.open()
	alone.finishes(player, 1)
	f.stores(1, player)
	alone.bus.cut(true)
	alone.finishes(player, 10)
	other.waitForLog("stopped renewing its lease", player)
	other.playing(func() { other.Room(player.Code()) }, player) // as a friend with its code would ask
	equal(t, "the rooms on the other server", other.RoomCount(), 0)
	alone.bus.cut(false)
	f.stores(11, player)
}

func TestARoomDoesNotMoveOntoItsOwnStaleCopy(t *testing.T) {
	f := newFleet(t)
	heir, victim := f.add(rounds(), server.Config{}), f.add(rounds(), server.Config{})
	player, _ := victim.open()
	victim.finishes(player, 1)
	f.stores(1, player)
	victim.kill()
	f.follows(player, heir)
	victim.bus.frozen.Store(true) // so it is back, and cannot yet learn what it has lost
	victim.bus.cut(false)
	heir.until("its return", func() bool { return heir.Knows(victim.url) }, player)

	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	heir.playing(func() { _ = heir.Drain(ctx) }, player)
	equal(t, "the rooms that the heir still has", heir.RoomCount(), 1)
	victim.bus.frozen.Store(false)
}

func TestADeadServersResultsOutliveTheirRescuer(t *testing.T) {
	f := newFleet(t)
	add := func() *member {
		return f.add(rounds(), server.Config{Store: unwritable{f.db}, DataFolder: t.TempDir()})
	}
	first, rescuer := add(), add()
	player, _ := first.open()
	first.finishes(player, 5)
	first.waitForLog("what is to be stored waits", player)
	first.kill()
	rescuer.waitForLog("what is to be stored waits")
	rescuer.until("a second try", func() bool { return rescuer.logged("what is to be stored waits") > 1 })
	rescuer.kill()
	f.add(rounds(), server.Config{})
	f.stores(5)
}

func TestPlayersFindAServerThatStartedAfterTheyJoined(t *testing.T) {
	f := newFleet(t)
	victim := f.add(rounds(), server.Config{})
	player, _ := victim.open()
	heir := f.add(rounds(), server.Config{})
	victim.until("its list of others", func() bool { return strings.Contains(victim.SomeOthers(), heir.url) }, player)
	victim.finishes(player, 1)
	f.stores(1, player)
	victim.kill()
	f.follows(player, heir)
}
