package server_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gobwas/ws"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/server"
)

var finish = tickwire.NewEvent[int]("finish")

// rounds is a game in which a player's word ends a round with a score.
func rounds(parts ...tickwire.Part) tickwire.Game[Input] {
	game := walk(append(parts, finish.FromPlayer(func(w *World, p *Player, score int) {
		p.SetScore(score)
		w.RecordRound()
	}))...)
	game.Leaderboard = tickwire.TotalScore
	return game
}

// finishes ends a round, and waits until the room has done so.
func (s *site) finishes(room *Room, score int) {
	s.t.Helper()
	equal(s.t, "the error of sending", client.Send(room, finish, score), nil)
	s.until("the score", func() bool { return room.Me().Score() == score }, room)
}

func (f *fleet) stores(want int64, rooms ...*Room) {
	f.t.Helper()
	f.members[0].until("the results to be stored", func() bool { return total(f.t, f.db) >= want }, rooms...)
	equal(f.t, "the sum of the results", total(f.t, f.db), want)
}

// playing runs a blocking call while clients go on.
func (s *site) playing(call func(), rooms ...*Room) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		call()
	}()
	s.until("a call to return", func() bool {
		select {
		case <-done:
			return true
		default:
			return false
		}
	}, rooms...)
}

func (m *member) drain(rooms ...*Room) {
	m.playing(func() { equal(m.t, "the error of draining", m.Drain(m.t.Context()), nil) }, rooms...)
}

func (f *fleet) follows(room *Room, to *member) {
	f.t.Helper()
	to.waitForLog("room="+room.Code()+" address", room)
	to.until("the room to be connected", func() bool { return room.Stats().Connected }, room)
}

func TestNewRoomsGoToTheLeastLoadedServer(t *testing.T) {
	f := newFleet(t)
	busy, idle := f.add(walk(), server.Config{}), f.add(walk(), server.Config{})
	first, _ := busy.open()
	idle.until("the load to be known", func() bool { return busy.LeastLoaded() == idle.url }, first)
	equal(t, "whether the idle server got the room", f.hosting(busy.join(client.Options{Create: true})), idle)
}

func TestDrainingMovesEveryRoomWithItsPlayers(t *testing.T) {
	f := newFleet(t)
	game := rounds(news.FromHost(func(w *World, text string) { news.Send(w, text) }))
	old := f.add(game, server.Config{})
	var rooms []*Room
	for range 4 {
		room, _ := old.open()
		rooms = append(rooms, room)
	}
	walker, watcher := rooms[0], old.join(client.Options{Room: rooms[0].Code(), Spectate: true})
	rooms = append(rooms, watcher)
	old.walks(walker, watcher)
	old.finishes(walker, 5)
	me, handle, heard := walker.Me().ID(), old.Room(walker.Code()), ""
	client.On(walker, news, func(text string) { heard += text })

	a, b := f.add(game, server.Config{}), f.add(game, server.Config{})
	old.drain(rooms...)
	equal(t, "whether the rooms are shared out", a.RoomCount() > 0 && b.RoomCount() > 0 && a.RoomCount()+b.RoomCount() == 4, true)
	equal(t, "the error of sending after it", server.Send(handle, news, "found"), nil)
	if f.hosting(old.join(client.Options{Create: true})) == old {
		t.Error("the drained server opened a room")
	}
	old.playing(func() { equal(t, "the error of closing", old.Close(), nil) }, rooms...)
	a.walks(walker, watcher)
	equal(t, "the player, score and news", [3]any{walker.Me().ID(), walker.Me().Score(), heard}, [3]any{me, 5, "found"})
	a.finishes(walker, 7)
	f.stores(12, rooms...)
}

type Lamp struct {
	Lit    bool
	Secret int `net:"-"`
}

// lit is a game with a lamp, whose server-only fields differ between builds.
func lit[T any](parts ...tickwire.Part) tickwire.Game[Input] {
	lamps := tickwire.NewKind[T]("lamp")
	game := walk(append(parts, lamps)...)
	game.Open = func(w *World) { lamps.Spawn(w, nil, *new(T)) }
	return game
}

func TestARoomStaysUntilAServerCanTakeIt(t *testing.T) {
	type Plain struct{ Lit bool }
	f := newFleet(t)
	old := f.add(lit[Lamp](), server.Config{})
	player, _ := old.open()
	watcher := old.join(client.Options{})
	f.add(lit[Plain](), server.Config{})
	ctx, cancel := context.WithCancel(t.Context())
	refused := make(chan error)
	go func() { refused <- old.Drain(ctx) }()
	old.waitForLog(`no longer has the saved field \"Secret\"`, player, watcher)
	old.walks(player, watcher)
	cancel()
	equal(t, "whether Drain says that a room is left", strings.Contains((<-refused).Error(), "1 rooms are still here"), true)

	next := f.add(lit[Plain](tickwire.NewMigration(func(Lamp, *Plain) {})), server.Config{})
	old.drain(player, watcher)
	f.follows(player, next)
	next.walks(player, watcher)
}

func TestAKilledServersMatchResumesElsewhereAndEachResultIsStoredOnce(t *testing.T) {
	f := newFleet(t)
	blobs := tickwire.NewKind[struct {
		Data []uint64 `net:"-"`
	}]("blob")
	game := rounds(blobs)
	game.Open = func(w *World) { // more than NATS takes in one message
		blob := blobs.Edit(w, blobs.Spawn(w, nil, struct {
			Data []uint64 `net:"-"`
		}{make([]uint64, 150_000)}))
		for i := range blob.Data {
			blob.Data[i] = w.Rand().Uint64()
		}
	}
	heir, victim := f.add(game, server.Config{}), f.add(game, server.Config{Store: unwritable{f.db}, DataFolder: t.TempDir()})
	player, _ := victim.open()
	me := player.Me().ID()
	victim.finishes(player, 5)
	victim.waitForLog("what is to be stored waits", player) // so the result is in a checkpoint, and nowhere else
	victim.bus.cut(true)
	victim.finishes(player, 100) // this one is in none
	victim.kill()

	f.follows(player, heir)
	equal(t, "the player and score", [2]any{player.Me().ID(), player.Me().Score()}, [2]any{me, 5})
	heir.finishes(player, 7)
	f.stores(12, player)

	victim.bus.cut(false) // it was only cut off, and its copy of the room has run all along
	victim.waitForLog("another server has taken over the room", player)
	victim.until("the copy to end", func() bool { return victim.RoomCount() == 0 }, player)
	heir.lists("{"+player.Code()+" playing 1 0 true {3}}", player)
}

func TestAServerThatLostItsRoomRecordsNothing(t *testing.T) {
	f := newFleet(t)
	heir, victim := f.add(rounds(), server.Config{}), f.add(rounds(), server.Config{})
	player, _ := victim.open()
	victim.finishes(player, 1)
	f.stores(1, player)
	victim.bus.cut(true)
	victim.finishes(player, 100)
	victim.finishes(player, 1000)
	victim.kill()
	f.follows(player, heir)
	victim.bus.cut(false)
	victim.waitForLog("is void", player)
	victim.playing(func() { equal(t, "the error of closing", victim.Close(), nil) }, player)
	heir.finishes(player, 2)
	f.stores(3, player)
}

func TestAPausedServersRoomsReturnToTheListAndAKilledOnesExpire(t *testing.T) {
	f := newFleet(t)
	observer, paused := f.add(rounds(), server.Config{}), f.add(rounds(), server.Config{})
	killed := f.add(rounds(), server.Config{Store: unwritable{f.db}, DataFolder: t.TempDir()})
	player, _ := paused.open()
	doomed, _ := killed.open()
	killed.finishes(doomed, 1)
	killed.waitForLog("what is to be stored waits", player, doomed)

	killed.kill()
	paused.bus.cut(true)
	observer.lists("", player)
	f.stores(1, player) // rescued from the dead server's record, which also shows that both leases have lapsed
	paused.finishes(player, 10)
	paused.bus.cut(false)
	observer.lists("{"+player.Code()+" playing 1 0 true {3}}", player)
	f.stores(11, player)
	equal(t, "whether the room stayed where it was", f.hosting(player), paused)
}

func TestAServerThatAnswersACreateTooLateLeavesOneRoomAndOneResult(t *testing.T) {
	f := newFleet(t)
	entry, paused := f.add(rounds(), server.Config{}), f.add(rounds(), server.Config{})
	_, _ = entry.CreateRoom("walk", server.RoomConfig{Private: true})
	entry.until("the load to be known", func() bool { return entry.LeastLoaded() == paused.url })
	paused.bus.paused.Lock()
	player := entry.join(client.Options{Create: true, Token: entry.newGuest()})
	paused.bus.paused.Unlock()
	entry.until("the late answer", func() bool { return paused.bus.late.Load() > 0 }, player)
	entry.finishes(player, 3)
	f.stores(3, player)
	equal(t, "the rooms on each", [2]int{entry.RoomCount(), paused.RoomCount()}, [2]int{2, 0})
}

func TestAServerThatAnswersAMoveTooLateDoesNotGetTheRoom(t *testing.T) {
	f := newFleet(t)
	old := f.add(rounds(), server.Config{})
	player, _ := old.open()
	paused := f.add(rounds(), server.Config{})
	paused.bus.paused.Lock()
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	old.playing(func() { equal(t, "whether Drain timed out", errors.Is(old.Drain(ctx), context.DeadlineExceeded), true) }, player)
	paused.bus.paused.Unlock()
	old.until("the late answer", func() bool { return paused.bus.late.Load() > 0 }, player)
	old.finishes(player, 3)
	f.stores(3, player)
	equal(t, "the rooms on each", [2]int{old.RoomCount(), paused.RoomCount()}, [2]int{1, 0})
}

func TestMatchesGoOnWhileNATSIsAwayAndTheirResultsAreStoredLater(t *testing.T) {
	f := newFleet(t)
	a, b := f.add(rounds(), server.Config{}), f.add(rounds(), server.Config{})
	player, _ := a.open()
	f.nats.Stop()
	a.waitForLog("the cluster is out of reach", player)
	a.finishes(player, 5)
	newcomer := b.join(client.Options{Token: b.newGuest()})
	b.finishes(newcomer, 6)
	b.Room(newcomer.Code()).Close()
	equal(t, "the sum of the results so far", total(t, f.db), 0)
	equal(t, "the error of restarting NATS", f.nats.Restart(), nil)
	f.stores(11, player)
	b.lists("{"+player.Code()+" playing 1 0 true {3}}", player)
	equal(t, "whether the room stayed where it was", f.hosting(player), a)
}

func TestTheLastServerLeavesItsRoomsInTheClusterForTheNext(t *testing.T) {
	f := newFleet(t)
	last := f.add(rounds(), server.Config{})
	player, _ := last.open()
	last.finishes(player, 5)
	last.playing(func() { equal(t, "the error of closing", last.Close(), nil) }, player)
	f.members = nil
	next := f.add(rounds(), server.Config{})
	for p := range next.join(client.Options{Room: player.Code(), Spectate: true}).World().Players() {
		equal(t, "the score", p.Score(), 5)
	}
	equal(t, "the rooms", next.RoomCount(), 1)
}

func TestASeatTicketIsGoodOnceAndLetsInAPageFromTheFirstServersOrigin(t *testing.T) {
	f := newFleet(t)
	entry, owner := f.add(walk(), server.Config{AllowedOrigins: []string{"https://play.example"}}), f.add(walk(), server.Config{})
	room, _ := owner.CreateRoom("walk", server.RoomConfig{})
	entry.lists("{" + room.Code() + " playing 0 0 true {3}}")
	greet := func(m *member, query string, hello wire.Message) (answer wire.Message) {
		dialer := ws.Dialer{Header: ws.HandshakeHeaderHTTP(http.Header{"Origin": {"https://play.example"}})}
		conn, _, _, err := dialer.Dial(t.Context(), "ws"+strings.TrimPrefix(m.url, "http")+"/tickwire/games/walk/socket"+query)
		if err != nil {
			return wire.Message{Error: wire.Error{Message: err.Error()}}
		}
		defer conn.Close()
		_, _ = conn.Write(encode(hello))
		answer, _ = read(t, conn)
		return answer
	}
	hello := entry.hello()
	equal(t, "the answer to a strange origin", strings.Contains(greet(owner, "", hello).Error.Message, "403"), true)
	equal(t, "the answer with no ticket", greet(owner, "?referred", hello).Error.Message, "a page from another origin needs a ticket")
	move := greet(entry, "", hello)
	equal(t, "the server that is named", move.Server, owner.url)
	hello.Ticket = move.Ticket
	equal(t, "the room for the ticket", greet(owner, "?referred", hello).Room, room.Code())
	again := greet(owner, "?referred", hello)
	equal(t, "whether its second use is sent back", again.Type == wire.Move && again.Server == "" && again.Ticket == "", true)
}

func TestAServerWithAnotherDatabaseOrNoURLCannotJoin(t *testing.T) {
	f := newFleet(t)
	m := f.add(walk(), server.Config{})
	config := server.Config{Games: []tickwire.AnyGame{walk()}, Cluster: m.bus, Store: openStore(t, t.TempDir())}
	_, err := server.New(config)
	equal(t, "whether the URL is asked for", strings.Contains(err.Error(), "public URL"), true)
	config.PublicURL = " HTTP://127.0.0.1:1/ "
	_, err = server.New(config)
	equal(t, "whether the database is named", strings.Contains(err.Error(), "uses another database"), true)
}
