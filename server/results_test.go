package server_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/server"
	"github.com/tickwire/tickwire/store"
)

// A moody store is away or slow when a test says so.
type moody struct {
	store.Store
	away  atomic.Bool
	delay time.Duration
}

var errAway = errors.New("away")

func (m *moody) UseSession(ctx context.Context, digest string, now time.Time) (store.Account, error) {
	if m.away.Load() {
		return store.Account{}, errAway
	}
	return m.Store.UseSession(ctx, digest, now)
}

func (m *moody) Record(ctx context.Context, results []store.Result) error {
	if time.Sleep(m.delay); m.away.Load() {
		return errAway
	}
	return m.Store.Record(ctx, results)
}

func total(t *testing.T, db store.Store) (sum int64) {
	page, err := db.Leaderboard(t.Context(), store.BoardQuery{Board: store.Board{Game: "walk", Ranking: store.Total}, Limit: 100})
	equal(t, "the error of reading the board", err, nil)
	for _, row := range page.Rows {
		sum += row.Score
	}
	return sum
}

func TestPlayGoesOnWhileTheDatabaseIsAway(t *testing.T) {
	db := &moody{Store: openStore(t, t.TempDir())}
	s := serve(t, scored(), server.Config{Store: db})
	token := s.newGuest()
	known := s.join(client.Options{Token: token})
	db.away.Store(true)
	unknown := s.join(client.Options{Token: token})
	s.walks(unknown, known)
	equal(t, "the account", s.bearer(token).get("account").outcome(), "503 unavailable")
	unknown.Leave()
	known.Leave()
	s.waitForLog("what is to be stored waits")
	db.away.Store(false)
	s.waitForLog("the database is back")
	equal(t, "the results", len(s.bearer(token).get("account/history").Results), 1)
}

func TestWithNoStoreEveryoneIsAGuest(t *testing.T) {
	s := serve(t, scored(), server.Config{})
	equal(t, "the name", s.join(client.Options{Token: "any", Name: "Ada"}).Me().Name(), "Ada")
	equal(t, "the board", s.browser().get("games/walk/leaderboard").outcome(), "501 no-store")
}

func TestABotNeverEntersABoard(t *testing.T) {
	db, game := openStore(t, t.TempDir()), scored()
	game.Bot = tickwire.NewBot(func(*World, *Player, *struct{}) Input { return Input{} })
	s := serve(t, game, server.Config{Store: db})
	s.join(client.Options{Token: s.newGuest(), Bot: tickwire.Hard})
	s.join(client.Options{Token: s.newGuest()})
	equal(t, "the error of closing", s.Close(), nil)
	equal(t, "the total", total(t, db), 1)
}

func TestStoppingOpensNoRoomAndStoresEveryRoomsResultOnce(t *testing.T) {
	const rooms = 100
	db, game := &moody{Store: openStore(t, t.TempDir()), delay: time.Second}, scored()
	game.Join, game.TickRate = func(_ *World, p *Player) { p.SetScore(1) }, 120
	s := serve(t, game, server.Config{Store: db})
	token := s.newGuest()
	for range rooms {
		s.join(client.Options{Token: token, Create: true})
	}
	closed := make(chan error)
	go func() { closed <- s.Close() }()
	s.until("the stop to begin", func() bool { return s.Operator().Ready() != nil })
	_, refusal := s.CreateRoom("walk", server.RoomConfig{})
	equal(t, "whether a new room is refused", refusal != nil, true)
	equal(t, "the error of closing", <-closed, nil)
	equal(t, "the total", total(t, db), rooms)
}

// TestKillingTheServerLosesNothingThatWasShown runs itself again as the server.
func TestKillingTheServerLosesNothingThatWasShown(t *testing.T) {
	game := walk()
	game.Leaderboard, game.TickRate = tickwire.TotalScore, 120
	game.Tick = func(w *World) {
		for p := range w.Players() {
			p.SetScore(1)
			p.RecordScore()
		}
	}
	if folder := os.Getenv("SERVE_UNTIL_KILLED"); folder != "" {
		fmt.Println(serve(t, game, server.Config{Store: openStore(t, folder)}).url)
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}

	folder, token, shown := t.TempDir(), "", map[string]bool{}
	for round := range 4 {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "SERVE_UNTIL_KILLED="+folder)
		_, inErr := child.StdinPipe()
		output, outErr := child.StdoutPipe()
		if err := errors.Join(inErr, outErr, child.Start()); err != nil {
			t.Fatal(err)
		}
		url, _ := bufio.NewReader(output).ReadString('\n')
		s := &site{t: t, game: game, url: strings.TrimSpace(url)}
		if token == "" {
			token = s.newGuest()
		}
		room, enough := s.join(client.Options{Token: token}), len(shown)+20+7*round
		s.until("results to be shown", func() bool {
			for _, result := range s.bearer(token).get("account/history?limit=100").Results {
				shown[result.ID] = true
			}
			return len(shown) >= enough
		}, room)
		time.Sleep(time.Duration(round) * 35 * time.Millisecond) // to land at different points of the next write
		equal(t, "the error of killing", child.Process.Kill(), nil)
		_ = child.Wait() // reports the kill
	}

	db := openStore(t, folder)
	me, kept := serve(t, game, server.Config{Store: db}).bearer(token), int64(0)
	for page := me.get("account/history"); ; page = me.get("account/history?limit=100&after=" + page.Next) {
		for _, result := range page.Results {
			delete(shown, result.ID)
			kept++
		}
		if page.Next == "" {
			break
		}
	}
	equal(t, "the results that were shown and are gone", len(shown), 0)
	equal(t, "the total on the board", total(t, db), kept)
}
