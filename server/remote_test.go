package server_test

import (
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/server"
)

func TestARoomThatIsClosedWhileItMovesEndsWhereItArrives(t *testing.T) {
	f := newFleet(t)
	old := f.add(walk(), server.Config{})
	player, _ := old.open()
	handle, next := old.Room(player.Code()), f.add(walk(), server.Config{})
	next.bus.paused.Lock()
	equal(t, "the error of draining", old.Operator().Drain(t.Context(), old.Operator().Counts().ID), nil)
	old.until("the move to begin", func() bool { return next.bus.waiting.Load() > 0 }, player)
	time.AfterFunc(100*time.Millisecond, next.bus.paused.Unlock)
	old.playing(handle.Close, player)
	old.until("the answer", func() bool { return next.bus.late.Load() > 0 }, player)
	equal(t, "the rooms on each", [2]int{old.RoomCount(), next.RoomCount()}, [2]int{0, 0})
}

func TestSavingARoomElsewhereFailsRatherThanGiveAnOldWorld(t *testing.T) {
	f := newFleet(t)
	here, there := f.add(walk(), server.Config{}), f.add(walk(), server.Config{})
	player, _ := there.open()
	var room *server.Room
	here.until("the room to be found", func() bool { room = here.Room(player.Code()); return room != nil }, player)
	_, err := room.Save()
	equal(t, "the error of saving", err, nil)
	there.bus.frozen.Store(true)
	defer there.bus.frozen.Store(false)
	_, err = room.Save()
	equal(t, "whether saving fails", err != nil, true)
}

func TestARoomThatIsNotListedYetIsFoundAsOfItsOwnGame(t *testing.T) {
	f := newFleet(t)
	game, config := walk(news.FromHost(func(*World, string) {})), server.Config{}
	for _, name := range []string{"a", "b", "c"} {
		config.Games = append(config.Games, tickwire.Game[Input]{Name: name, Tick: func(*World) {}})
	}
	here, there := f.add(game, config), f.add(game, config)
	there.bus.unlisted.Store(true)
	defer there.bus.unlisted.Store(false)
	player, _ := there.open()
	here.until("the room to be found", func() bool { return here.Room(player.Code()) != nil }, player)
	for range 8 {
		equal(t, "the error of sending", server.Send(here.Room(player.Code()), news, "hello"), nil)
	}
}
