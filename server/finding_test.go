package server_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/server"
)

// inEachDirectory runs a test on one server alone, and on a cluster in which here and there differ.
func inEachDirectory(t *testing.T, game tickwire.Game[Input], test func(t *testing.T, here, there *site)) {
	t.Parallel()
	t.Run("in memory", func(t *testing.T) {
		t.Parallel()
		s := serve(t, game, server.Config{Store: openStore(t, t.TempDir())})
		test(t, s, s)
	})
	t.Run("on NATS", func(t *testing.T) {
		f := newFleet(t)
		test(t, f.add(game, server.Config{}).site, f.add(game, server.Config{}).site)
	})
}

func (s *site) lists(want string, rooms ...*Room) {
	s.t.Helper()
	s.until("the listing "+want, func() bool { return strings.Replace(s.listing(), "countdown", "playing", 1) == want }, rooms...)
}

func TestFiftyJoinsAtOnceForEightSeats(t *testing.T) {
	inEachDirectory(t, slowJoins(), func(t *testing.T, here, there *site) {
		room, _ := there.CreateRoom("walk", server.RoomConfig{})
		here.lists("{" + room.Code() + " playing 0 0 true {3}}")
		outcomes, players := here.rush(50, client.Options{Room: room.Code()})
		equal(t, "the outcomes", fmt.Sprint(outcomes), fmt.Sprint(map[string]int{room.Code(): 8, "room-full": 42}))
		players[0].Leave()
		players[1].Leave()
		here.until("the seats to be free", func() bool { return pawns.Count(players[2].World()) == 6 }, players[2:]...)
		outcomes, _ = here.rush(2, client.Options{Room: room.Code()})
		equal(t, "those who got the two free seats", outcomes[room.Code()], 2)
	})
}

func TestQuickPlayTakesTheFullestRoomThatSuits(t *testing.T) {
	inEachDirectory(t, walk(), func(t *testing.T, here, there *site) {
		near, _ := here.CreateRoom("walk", server.RoomConfig{})
		far, _ := there.CreateRoom("walk", server.RoomConfig{Options: Options{Size: 5}})
		first := there.join(client.Options{Room: far.Code()})
		here.lists("{"+far.Code()+" playing 1 0 true {5}} {"+near.Code()+" playing 0 0 true {3}}", first)
		equal(t, "the room for other options", here.join(client.Options{RoomOptions: Options{Size: 3}}).Code(), near.Code())
		there.join(client.Options{Room: far.Code()})
		here.lists("{"+far.Code()+" playing 2 0 true {5}} {"+near.Code()+" playing 1 0 true {3}}", first)
		outcomes, _ := here.rush(13, client.Options{})
		equal(t, "the outcomes", fmt.Sprint(outcomes), fmt.Sprint(map[string]int{far.Code(): 6, near.Code(): 7}))
	})
}

func TestCodesOptionsAndTheList(t *testing.T) {
	game := walk()
	game.Match, game.MaxPlayers = &tickwire.Match{}, 2
	inEachDirectory(t, game, func(t *testing.T, here, there *site) {
		private := there.join(client.Options{Create: true, Private: true})
		big := there.join(client.Options{RoomOptions: Options{Size: 9}})
		small := there.join(client.Options{RoomOptions: Options{Size: 1}})
		typed := " " + strings.ToLower(private.Code()[:3]+" \u00a0"+private.Code()[3:]) + "\r\n"
		equal(t, "the room for a sloppy code", here.join(client.Options{Room: typed}).Code(), private.Code())
		here.join(client.Options{Room: big.Code(), Spectate: true})
		big.Start(nil)
		for _, s := range []*site{here, there} {
			s.lists("{"+small.Code()+" waiting 1 0 true {1}} {"+big.Code()+" playing 1 1 false {9}}", big)
		}

		refusal := func(options client.Options) string {
			_, err := here.tryJoin(options)
			return fmt.Sprint(err)
		}
		for _, code := range []string{"AAAAAA", "A.*>", strings.Repeat("é", 3)} {
			equal(t, "an unknown code", refusal(client.Options{Room: code}), "unknown-room: there is no room with that code")
		}
		equal(t, "a full room", refusal(client.Options{Room: private.Code()}), "room-full: the room is full")
		equal(t, "a started room", refusal(client.Options{Room: big.Code()}), "match-started: the match has already started")
		equal(t, "an option out of range", refusal(client.Options{RoomOptions: Options{}}), "bad-options: Options.Size must be between 1 and 9")
		equal(t, "a refused option", refusal(client.Options{RoomOptions: Options{Size: 7}}), "bad-options: seven is unlucky")
		here.Room(typed).Close()
		here.Room(small.Code()).Close()
		equal(t, "a closed room", refusal(client.Options{Room: typed}), "room-closed: that room has closed")
		here.lists("{"+big.Code()+" playing 1 1 false {9}}", big)
	})
}

func TestHostCodeReachesAnyRoom(t *testing.T) {
	game := walk(news.FromHost(func(w *World, text string) { news.Send(w, text) }))
	inEachDirectory(t, game, func(t *testing.T, here, there *site) {
		created, _ := there.CreateRoom("walk", server.RoomConfig{Private: true})
		player, heard := there.join(client.Options{Room: created.Code(), Name: "Ada"}), ""
		client.On(player, news, func(text string) { heard += text })
		var room *server.Room
		here.until("the room to be found", func() bool { room = here.Room(created.Code()); return room != nil }, player)
		equal(t, "the error of sending", server.Send(room, news, "hello"), nil)
		here.until("the news", func() bool { return heard == "hello" }, player)

		saved, err := room.Save()
		equal(t, "the error of saving", err, nil)
		copied, _ := here.CreateRoom("walk", server.RoomConfig{Saved: saved})
		equal(t, "the pawns in the copy", pawns.Count(here.join(client.Options{Room: copied.Code(), Spectate: true}).World()), 1)
		room.Close()
		equal(t, "the error of sending to a closed room", server.Send(room, news, "late"), server.ErrRoomClosed)
	})
}

func TestAnAccountPlaysOnAnyServer(t *testing.T) {
	inEachDirectory(t, scored(), func(t *testing.T, here, there *site) {
		other, _ := there.CreateRoom("walk", server.RoomConfig{})
		here.lists("{" + other.Code() + " playing 0 0 true {3}}")
		token := here.newGuest()
		for want := 1; want <= 2; want++ {
			_, visits := here.visit(token)
			equal(t, "the visits", visits, want)
		}
	})
}
