package server_test

import (
	"context"
	"io"
	"net/http"
	"testing"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/internal/replay"
	"github.com/tickwire/tickwire/server"
	"github.com/tickwire/tickwire/store"
)

// filmed is rounds with replays. Its clock holds the tick, so that a gap would show.
func filmed() tickwire.Game[Input] {
	type Clock struct{ Tick int64 }
	clock := tickwire.NewKind[Clock]("clock")
	game := rounds(clock)
	game.Replays = &tickwire.Replays{}
	game.Open = func(w *World) { clock.Spawn(w, nil, Clock{}) }
	game.Tick = func(w *World) {
		for _, c := range clock.EditAll(w) {
			c.Tick = w.Tick()
		}
	}
	return game
}

// linkedReplay waits until the newest result in a history has a replay, and returns its path.
func (s *site) linkedReplay(token string, rooms ...*Room) (path string) {
	s.t.Helper()
	s.until("a replay", func() bool {
		results := s.bearer(token).get("account/history").Results
		if len(results) > 0 && results[0].Replay {
			path = "games/walk/replays/" + results[0].ID
		}
		return path != ""
	}, rooms...)
	return path
}

func (s *site) download(path, token string) []byte {
	s.t.Helper()
	request, _ := http.NewRequest(http.MethodGet, s.url+"/tickwire/"+path, nil)
	request.Header = s.bearer(token).header
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	file, err := io.ReadAll(response.Body)
	equal(s.t, "the error of downloading", err, nil)
	return file
}

// showsEveryTick checks a replay of filmed, and returns where its pawn ends up.
func (s *site) showsEveryTick(data []byte) (x float64) {
	s.t.Helper()
	file, err := replay.Open(data)
	if err != nil {
		s.t.Fatal(err)
	}
	game, _ := s.game.Compile()
	player, err := replay.NewPlayer(file, game)
	if err != nil {
		s.t.Fatal(err)
	}
	equal(s.t, "the first tick, and whether it is cut off", [2]any{file.First, file.CutOff}, [2]any{int64(1), false})
	for tick := file.First; tick <= file.Last; tick++ {
		shown := int64(0)
		for _, e := range player.Draw().Changed {
			switch e.Kind.Name {
			case "clock":
				shown = *(*int64)(e.Drawn)
			case "pawn":
				x = (*Pawn)(e.Drawn).X
			}
		}
		if player.Advance(1); shown != tick {
			s.t.Fatalf("tick %d of %d shows tick %d", tick, file.Last, shown)
		}
	}
	return x
}

func TestAPrivateRoomsReplayOpensOnlyToItsPlayers(t *testing.T) {
	t.Parallel()
	s := serve(t, filmed(), server.Config{Store: openStore(t, t.TempDir())})
	for private, others := range map[bool]string{false: "200 ", true: "403 private-replay"} {
		token, stranger := s.newGuest(), s.newGuest()
		player := s.join(client.Options{Token: token, Create: true, Private: private})
		s.join(client.Options{Token: stranger, Room: player.Code(), Spectate: true})
		s.finishes(player, 5)
		path := s.linkedReplay(token, player)
		s.showsEveryTick(s.download(path, token))
		equal(t, "what a spectator gets", s.bearer(stranger).get(path).outcome(), others)
		equal(t, "what a visitor gets", s.browser().get(path).outcome(), others)
	}
	for _, id := range []string{"0123", "%00", "%27--", "..%2f"} {
		equal(t, "the replay "+id, s.browser().get("games/walk/replays/"+id).outcome(), "404 unknown-replay")
	}
}

func TestAReplayOfHiddenStateWaitsForItsRoomToEnd(t *testing.T) {
	t.Parallel()
	game, config := filmed(), server.Config{Store: openStore(t, t.TempDir())}
	game.Replays.OwnerFields = true
	db := &filming{Store: config.Store, saved: make(chan struct{}, 1)}
	s := serve(t, game, server.Config{Store: db})
	token := s.newGuest()
	player := s.join(client.Options{Token: token})
	s.finishes(player, 5)
	s.until("the result and its footage", func() bool { return len(db.saved) > 0 && total(t, db) > 0 }, player)
	result := s.bearer(token).get("account/history").Results[0]
	equal(t, "whether it is linked", result.Replay, false)
	equal(t, "its replay", s.bearer(token).get("games/walk/replays/"+result.ID).outcome(), "404 unknown-replay")
	equal(t, "the error of closing", s.Close(), nil)
	s = serve(t, game, config)
	s.showsEveryTick(s.download(s.linkedReplay(token), token))
}

// A filming store tells when a replay has been saved.
type filming struct {
	store.Store
	saved chan struct{}
}

func (f *filming) SaveFootage(ctx context.Context, footage []store.Footage, quota int64) error {
	err := f.Store.SaveFootage(ctx, footage, quota)
	if len(f.saved) == 0 && len(footage[len(footage)-1].Replays) > 0 {
		f.saved <- struct{}{}
	}
	return err
}

func (m *moody) SaveFootage(ctx context.Context, footage []store.Footage, quota int64) error {
	if m.away.Load() {
		return errAway
	}
	return m.Store.SaveFootage(ctx, footage, quota)
}

func TestAReplayOutlastsAnOutageAndARestart(t *testing.T) {
	t.Parallel()
	db := &moody{Store: openStore(t, t.TempDir())}
	door, config := newDoor(t), server.Config{DataFolder: t.TempDir(), Store: db}
	s := door.leadTo(serve(t, filmed(), config))
	token := s.newGuest()
	player := s.join(client.Options{Token: token})
	db.away.Store(true)
	s.walks(player, player)
	s.waitForLog("replays wait", player)
	db.away.Store(false)
	equal(t, "the error of closing", s.Close(), nil)
	s = door.leadTo(serve(t, filmed(), config))
	s.waitForLog("resumed=true", player)
	s.walks(player, player)
	s.finishes(player, 5)
	equal(t, "whether it has both walks", s.showsEveryTick(s.download(s.linkedReplay(token, player), token)) > 30, true)
}

func TestAReplayGoesOnAcrossAMoveAndACrash(t *testing.T) {
	f := newFleet(t)
	first, second, third := f.add(filmed(), server.Config{}), f.add(filmed(), server.Config{}), f.add(filmed(), server.Config{})
	player, token := first.open()
	first.walks(player, player)
	if first.drain(player); third.Runs(player.Code()) {
		second, third = third, second
	}
	f.follows(player, second)
	second.walks(player, player)
	second.kill()
	f.follows(player, third)
	third.finishes(player, 5)
	equal(t, "whether it has the walk", third.showsEveryTick(third.download(third.linkedReplay(token, player), token)) > 15, true)
}
