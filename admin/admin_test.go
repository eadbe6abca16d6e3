package admin_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/admin"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/server"
)

const token = "sixteen characters"

var idle = tickwire.Game[struct{}]{Name: "idle", Tick: func(*tickwire.World) {}}

func newAdmin(t *testing.T, config admin.Config) (*server.Server, http.Handler) {
	games, err := server.New(server.Config{Games: []tickwire.AnyGame{idle}, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { games.Close() })
	handler, err := admin.New(games, config)
	if err != nil {
		t.Fatal(err)
	}
	return games, handler
}

// ask makes a request such as "GET /" from this machine. Headers come in pairs, and From is the address.
func ask(handler http.Handler, request string, headers ...string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(request, " ")
	r, w := httptest.NewRequest(method, "http://127.0.0.1:9090"+path, nil), httptest.NewRecorder()
	r.RemoteAddr = "127.0.0.1:1234"
	for i := 0; i < len(headers); i += 2 {
		switch name, value := headers[i], headers[i+1]; name {
		case "Host":
			r.Host = value
		case "From":
			r.RemoteAddr = value
		default:
			r.Header.Set(name, value)
		}
	}
	handler.ServeHTTP(w, r)
	return w
}

func TestWhoMayUseIt(t *testing.T) {
	games, open := newAdmin(t, admin.Config{})
	_, guarded := newAdmin(t, admin.Config{Token: token + "\n", Hosts: []string{"Admin.Example"}})
	const auth, bearer, drain = "Authorization", "Bearer " + token, "POST /api/servers/local/drain"
	for _, c := range []struct {
		handler http.Handler
		request string
		headers []string
		want    int
	}{
		{open, "GET /", nil, 200},
		{open, "GET /metrics", []string{"Host", "localhost:9090"}, 200},
		{open, "GET /metrics", []string{"Host", "[::1]:9090", "From", "[::1]:1"}, 200},
		{open, "GET /metrics", []string{"Host", "other.example:9090"}, 403},
		{open, "GET /metrics", []string{"From", "192.0.2.1:1"}, 403},
		{open, "GET /metrics", []string{"X-Forwarded-For", "192.0.2.1"}, 403},
		{open, drain, []string{"Origin", "http://127.0.0.1:8080"}, 403},
		{open, drain, []string{"Origin", "null"}, 403},
		{open, "GET /api/servers/local/drain", nil, 404},
		{open, "GET /debug/pprof/profile", []string{"Sec-Fetch-Site", "cross-site"}, 403},
		{open, "GET /", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"}, 200},
		{guarded, "GET /metrics", nil, 401},
		{guarded, "GET /debug/pprof/heap", []string{auth, "Bearer sixteen"}, 401},
		{guarded, drain, []string{auth, "Bearer "}, 401},
		{guarded, "GET /metrics", []string{auth, bearer, "Host", "192.0.2.2:9090", "From", "192.0.2.1:1"}, 200},
		{guarded, "GET /metrics", []string{auth, bearer, "Host", "admin.example"}, 200},
		{guarded, "GET /metrics", []string{auth, bearer, "Host", "other.example"}, 403},
		{guarded, drain, []string{auth, bearer, "Origin", "https://other.example"}, 403},
		{guarded, "GET /healthz", []string{"Host", "192.0.2.2:9090", "From", "192.0.2.1:1"}, 200},
		{guarded, "GET /readyz", nil, 200},
	} {
		if got := ask(c.handler, c.request, c.headers...); got.Code != c.want {
			t.Errorf("%s with %q: got %d %.80s, want %d", c.request, c.headers, got.Code, got.Body, c.want)
		}
	}
	if err := games.Operator().Ready(); err != nil {
		t.Errorf("a refused request left the server %v", err)
	}
}

func TestWhatItAnswersWhileAMatchRuns(t *testing.T) {
	games, handler := newAdmin(t, admin.Config{})
	web := httptest.NewServer(games)
	defer web.Close()
	room, err := client.Join(t.Context(), web.URL, idle, client.Options{Name: "Ada"})
	if err != nil {
		t.Fatal(err)
	}
	defer room.Leave()
	for deadline := time.Now().Add(30 * time.Second); room.Stats().Snapshots < 2; time.Sleep(5 * time.Millisecond) {
		if err := room.Update(); err != nil || time.Now().After(deadline) {
			t.Fatalf("no snapshots came (%v)", err)
		}
	}

	metrics := ask(handler, "GET /metrics").Body.String()
	for _, line := range []string{"tickwire_connections 1", `tickwire_rooms{game="idle"} 1`, `tickwire_players{game="idle"} 1`, "tickwire_full 0"} {
		if !strings.Contains(metrics, "\n"+line+"\n") {
			t.Errorf("the metrics lack %s", line)
		}
	}
	for _, name := range []string{`tickwire_tick_seconds_count{game="idle"} `, `tickwire_sent_bytes_total{game="idle"} `, "go_goroutines "} {
		if !strings.Contains(metrics, "\n"+name) || strings.Contains(metrics, "\n"+name+"0\n") {
			t.Errorf("%sis missing or zero", name)
		}
	}

	for _, c := range []struct {
		request string
		status  int
		want    string
	}{
		{"GET /debug/pprof/goroutine?debug=1", 200, "server.(*Room).run"},
		{"GET /debug/pprof/profile?seconds=0", 200, "\x1f\x8b"},
		{"GET /debug/pprof/profile?seconds=121", 400, "up to 120"},
		{"GET /debug/pprof/cmdline", 404, ""},
		{"GET /api/rooms?search=IDL", 200, room.Code()},
		{"GET /api/rooms?search=no+such", 200, `"rooms":[]`},
		{"GET /api/rooms?limit=-1", 400, "whole numbers"},
		{"GET /api/rooms/" + strings.ToLower(room.Code()) + "/players", 200, `"name":"Ada"`},
		{"POST /api/rooms/" + room.Code() + "/players/99999999999/kick", 409, "no longer in the room"},
		{"POST /api/rooms/NOSUCH/close", 409, "room"},
		{"POST /api/servers/other/drain", 409, "no such server"},
		{"POST /api/servers/local/drain", 200, "{}"},
		{"GET /readyz", 503, "draining"},
		{"GET /healthz", 200, "ok"},
	} {
		if got := ask(handler, c.request); got.Code != c.status || !strings.Contains(got.Body.String(), c.want) {
			t.Errorf("%s: got %d %.200s, want %d with %q", c.request, got.Code, got.Body, c.status, c.want)
		}
	}
}
