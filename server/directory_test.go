package server

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/wire"
)

// crowded returns a server with 10,000 open rooms, which hold from none to all of their players.
func crowded(b *testing.B) (*Server, *game) {
	s, err := New(Config{Games: []tickwire.AnyGame{tickwire.Game[struct{}]{Name: "idle"}}, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { s.Close() })
	for i := range 10_000 {
		r, err := s.CreateRoom("idle", RoomConfig{})
		if err != nil {
			b.Fatal(err)
		}
		r.taken.Add(int32(i * 7 % 17))
	}
	return s, s.games["idle"]
}

func BenchmarkListingOf10000Rooms(b *testing.B) {
	s, _ := crowded(b)
	for b.Loop() {
		s.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/tickwire/games/idle/rooms", nil))
	}
}

func BenchmarkQuickPlayAmong10000Rooms(b *testing.B) {
	s, g := crowded(b)
	for b.Loop() {
		r, _ := s.choose(g, &wire.Message{}, false)
		r.taken.Add(-1)
	}
}
