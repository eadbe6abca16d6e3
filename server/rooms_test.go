package server_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/server"
	"github.com/tickwire/tickwire/ticktest"
)

func TestTwoClientsPlayAndEachConnectionIsLogged(t *testing.T) {
	t.Parallel()
	other := walk()
	other.Name = "other"
	s := serve(t, walk(), server.Config{Games: []tickwire.AnyGame{other}})
	a, b := s.join(client.Options{}), s.join(client.Options{})
	elsewhere, err := client.Join(t.Context(), s.url, other, client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer elsewhere.Leave()
	equal(t, "the second player's room", b.Code(), a.Code())
	equal(t, "the pawns in the other game", pawns.Count(elsewhere.World()), 1)
	s.walks(a, b)
	a.Leave()
	s.until("the pawn to go", func() bool { return pawns.Count(b.World()) == 1 }, b)
	s.waitForLog("msg=connected game=walk room=" + b.Code())
	s.waitForLog("reason=left")

	go s.Close()
	s.until("the end", func() bool { return b.Err() != nil }, b)
	equal(t, "the reason", reasonOf(b.Err()), "server-stopped")
}

// rush makes n joins at once, and counts their outcomes: a room's code, or the reason for a refusal.
func (s *site) rush(n int, options client.Options) (outcomes map[string]int, rooms []*Room) {
	var mu sync.Mutex
	var joins sync.WaitGroup
	outcomes = map[string]int{}
	for range n {
		joins.Go(func() {
			room, err := s.tryJoin(options)
			mu.Lock()
			defer mu.Unlock()
			if err != nil {
				outcomes[reasonOf(err)]++
			} else {
				outcomes[room.Code()], rooms = outcomes[room.Code()]+1, append(rooms, room)
			}
		})
	}
	joins.Wait()
	return outcomes, rooms
}

func slowJoins() tickwire.Game[Input] {
	game := walk()
	join := game.Join
	game.Join = func(w *World, p *Player) {
		time.Sleep(20 * time.Millisecond)
		join(w, p)
	}
	return game
}

func TestQuickPlayFillsRoomsBeforeItOpensMore(t *testing.T) {
	t.Parallel()
	outcomes, _ := serve(t, walk(), server.Config{}).rush(40, client.Options{})
	for code, players := range outcomes {
		equal(t, "the players in "+code, players, 8)
	}
}

func TestAJoinWhileTheRoomClosesGetsAFreshRoomOrAClearError(t *testing.T) {
	t.Parallel()
	s := serve(t, walk(), server.Config{})
	for i := range 10 {
		room, _ := s.CreateRoom("walk", server.RoomConfig{Options: Options{Size: 1}})
		time.AfterFunc(time.Duration(i)*10*time.Millisecond, room.Close)
		player, err := s.tryJoin(client.Options{RoomOptions: Options{Size: 1}})
		if room.Close(); err == nil {
			player.Leave()
			if fresh := s.Room(player.Code()); fresh != nil {
				fresh.Close()
			}
		} else {
			equal(t, "the reason", reasonOf(err), "room-closed")
		}
		equal(t, "the listing", s.listing(), "")
	}
}

func (s *site) listing() string {
	response, err := http.Get(s.url + "/tickwire/games/walk/rooms")
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	var rooms []struct {
		Code, Phase         string
		Players, Spectators int
		Open                bool
		Options             struct{ Size int }
	}
	if err := json.NewDecoder(response.Body).Decode(&rooms); err != nil {
		s.t.Fatal(err)
	}
	return strings.Trim(fmt.Sprint(rooms), "[]")
}

func TestAnEmptyRoomCloses(t *testing.T) {
	t.Parallel()
	game, closed := walk(), make(chan struct{})
	game.Close = func(*World) { close(closed) }
	game.Bot = tickwire.NewBot(func(*World, *Player, *struct{}) Input { return Input{} }).FillTo(4)
	s := serve(t, game, server.Config{})
	player := s.join(client.Options{})
	player.Leave()
	s.until("the room to close", func() bool { return s.Room(player.Code()) == nil })
	<-closed
}

func TestHostCodeMessagesRoomsProvidesServicesAndSaves(t *testing.T) {
	t.Parallel()
	lookUp := tickwire.NewService[string, string]("look-up")
	s := serve(t, walk(
		news.FromHost(func(w *World, text string) { lookUp.Ask(w, text) }),
		lookUp.OnReply(func(w *World, _, reply string, err error) { news.Send(w, fmt.Sprint(reply, "|", err)) }),
	), server.Config{})
	release := make(chan struct{})
	err := server.Provide(s.Server, lookUp, func(_ context.Context, from *server.Room, request string) (string, error) {
		switch request {
		case "slow":
			<-release
		case "bad":
			return "", errors.New("no such thing")
		case "bomb":
			panic("boom")
		}
		return request + " for " + from.Code(), nil
	})
	equal(t, "the error of Provide", err, nil)
	room, _ := s.CreateRoom("walk", server.RoomConfig{Private: true, Options: Options{Size: 5}})
	player, heard := s.join(client.Options{Room: room.Code()}), ""
	client.On(player, news, func(text string) { heard = text })
	hear := func(want string) { s.until(want, func() bool { return heard == want }, player) }
	for _, request := range [][2]string{{"slow", ""}, {"bad", "|no such thing"}, {"bomb", "|the service look-up failed"}} {
		equal(t, "the error of Send", server.Send(room, news, request[0]), nil)
		hear(request[1])
	}
	s.walks(player, player) // the slow one holds nothing up
	close(release)
	hear("slow for " + room.Code() + "|<nil>")

	saved, _ := room.Save()
	room.Close()
	equal(t, "sending to a closed room", server.Send(room, news, ""), server.ErrRoomClosed)
	if room, err = s.CreateRoom("walk", server.RoomConfig{Saved: saved}); err != nil {
		t.Fatal(err)
	}
	restored := s.join(client.Options{RoomOptions: Options{Size: 5}})
	equal(t, "the restored room and its pawns", fmt.Sprint(restored.Code(), pawns.Count(restored.World())), fmt.Sprint(room.Code(), 2))
}

func TestAFaultBetweenTicksEndsOnlyItsOwnRoom(t *testing.T) {
	t.Parallel()
	s := serve(t, walk(), server.Config{})
	bystander, victim := s.join(client.Options{Create: true, Private: true}), s.join(client.Options{})
	s.Room(victim.Code()).Fault()
	s.until("the end", func() bool { return victim.Err() != nil }, victim, bystander)
	equal(t, "the reason", reasonOf(victim.Err()), "room-crashed")
	s.waitForLog("a fault")
	s.walks(bystander, bystander)
}

func TestAPanicOrAHangEndsOnlyItsOwnRoom(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	defer close(release)
	s := serve(t, walk(news.FromHost(func(_ *World, what string) {
		if what == "room-crashed" {
			panic("boom")
		}
		<-release
	})), server.Config{})
	bystander := s.join(client.Options{Create: true, Private: true})
	for reason, line := range map[string]string{"room-crashed": "panic=boom", "room-stuck": "a tick has not returned"} {
		victim := s.join(client.Options{})
		_ = server.Send(s.Room(victim.Code()), news, reason)
		s.until("the end", func() bool { return victim.Err() != nil && s.listing() == "" }, victim, bystander)
		equal(t, "the reason", reasonOf(victim.Err()), reason)
		s.waitForLog(line)
		s.waitForLog("rooms_test.go")
		s.mu.Lock()
		s.log.Reset()
		s.mu.Unlock()
		s.walks(bystander, bystander)
	}
}

func TestATurnBasedRoomWakesForEachMessage(t *testing.T) {
	t.Parallel()
	echo := tickwire.NewCall[int, int]("echo")
	game := walk(echo.Handle(func(_ *World, _ *Player, n int) (int, error) { return n, nil }))
	game.Control = nil
	s := serve(t, game, server.Config{})
	player, last := s.join(client.Options{}), 0
	for n := 1; n <= 40; n++ {
		client.Call(player, echo, n, func(reply int, _ error) { last = reply })
		s.until("the reply", func() bool { return last == n }, player)
	}
}

func TestASavedRoomSkipsNoTick(t *testing.T) {
	type Count struct{ Ticks int64 }
	count := tickwire.NewState[Count]()
	game := tickwire.Game[struct{}]{
		Name: "count", Parts: []tickwire.Part{count},
		Tick: func(w *tickwire.World) { count.Edit(w).Ticks++ },
	}
	s, err := server.New(server.Config{Games: []tickwire.AnyGame{game}})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	live, err := s.CreateRoom("count", server.RoomConfig{})
	if err != nil {
		t.Fatal(err)
	}
	saved, err := live.Save()
	if err != nil {
		t.Fatal(err)
	}
	restored := ticktest.New(t, game, ticktest.Config{Saved: saved})
	restored.Run(time.Second)
	if w := restored.World(); count.Get(w).Ticks != w.Tick() {
		t.Errorf("Tick has run %d times by tick %d", count.Get(w).Ticks, w.Tick())
	}
}
