package server_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"go.uber.org/goleak"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const patience = 30 * time.Second

type (
	World  = tickwire.World
	Player = tickwire.Player
	Room   = client.Room[Input]
)

type Input struct {
	Move int8 `net:"min=-1,max=1"`
}

type Pawn struct{ X float64 }

type Options struct {
	Size int `net:"min=1,max=9"`
}

var (
	pawns   = tickwire.NewKind[Pawn]("pawn").PredictedByOwner()
	options = tickwire.NewOptions(Options{Size: 3})
	news    = tickwire.NewEvent[string]("news")
)

func walk(parts ...tickwire.Part) tickwire.Game[Input] {
	unlucky := func(o Options) error { return map[int]error{7: errors.New("seven is unlucky")}[o.Size] }
	return tickwire.Game[Input]{
		Name: "walk", MaxPlayers: 8, Parts: append(parts, pawns, options.WithCheck(unlucky)),
		Join: func(w *World, p *Player) { pawns.Spawn(w, p, Pawn{}) },
		Control: func(w *World, p *Player, in Input) {
			for _, pawn := range pawns.EditOwned(w, p) {
				pawn.X += float64(in.Move)
			}
		},
	}
}

// A site is a server on loopback, mounted beside a route of the program's own.
type site struct {
	*server.Server
	t    *testing.T
	game tickwire.Game[Input]
	url  string
	mu   sync.Mutex
	log  bytes.Buffer
}

func serve(t *testing.T, game tickwire.Game[Input], config server.Config) *site {
	s := &site{t: t, game: game}
	config.Games, config.Logger = append(config.Games, game), slog.New(slog.NewTextHandler(s, nil))
	var err error
	if s.Server, err = server.NewWithWatchInterval(config, 200*time.Millisecond); err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/tickwire/", s.Server)
	web := httptest.NewServer(mux)
	s.url = web.URL
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
		web.Close()
		http.DefaultClient.CloseIdleConnections()
	})
	return s
}

func (s *site) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(line)
}

func (s *site) waitForLog(text string, rooms ...*Room) {
	s.t.Helper()
	s.until("a log line with "+text, func() bool { return s.logged(text) > 0 }, rooms...)
}

func (s *site) logged(text string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Count(s.log.String(), text)
}

func (s *site) tryJoin(options client.Options) (*Room, error) {
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	room, err := client.Join(ctx, s.url, s.game, options)
	if err == nil {
		s.t.Cleanup(room.Leave)
	}
	return room, err
}

func (s *site) join(options client.Options) *Room {
	s.t.Helper()
	room, err := s.tryJoin(options)
	if err != nil {
		s.t.Fatal(err)
	}
	return room
}

// until updates rooms until done is true.
func (s *site) until(what string, done func() bool, rooms ...*Room) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(5 * time.Millisecond) {
		for _, room := range rooms {
			_ = room.Update() // tests that expect an end look at Err
		}
		if time.Now().After(deadline) {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.t.Fatalf("gave up waiting for %s; the log is:\n%s", what, s.log.Bytes()[max(0, s.log.Len()-4000):])
		}
	}
}

// walks checks that one player's move reaches another.
func (s *site) walks(walker, watcher *Room) {
	s.t.Helper()
	position := func() (x float64) {
		for pawn := range client.Entities(watcher, pawns) {
			if pawn.Owner == walker.Me().Seat() {
				x = pawn.Value.X
			}
		}
		return x
	}
	from := position()
	walker.Input(Input{Move: 1})
	s.until("a move to be seen", func() bool { return position() > from+20 }, walker, watcher)
	walker.Input(Input{})
}

func reasonOf(err error) string {
	if refusal, ok := errors.AsType[*client.Error](err); ok {
		return string(refusal.Reason)
	}
	return ""
}

// dial opens a bare WebSocket.
func (s *site) dial(header http.Header) (net.Conn, error) {
	dialer := ws.Dialer{Header: ws.HandshakeHeaderHTTP(header), Timeout: patience}
	conn, _, _, err := dialer.Dial(s.t.Context(), "ws"+strings.TrimPrefix(s.url, "http")+"/tickwire/games/walk/socket")
	if err == nil {
		_ = conn.SetDeadline(time.Now().Add(patience))
		s.t.Cleanup(func() { conn.Close() })
	}
	return conn, err
}

func (s *site) hello() wire.Message {
	compiled, _ := s.game.Compile()
	return wire.Message{Type: wire.Hello, Version: wire.Version, Schema: compiled.Hash}
}

func frame(payload []byte) []byte {
	return ws.MustCompileFrame(ws.MaskFrame(ws.NewBinaryFrame(payload)))
}

func encode(m wire.Message) []byte { return frame(m.Encode(&bits.Writer{})) }

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
