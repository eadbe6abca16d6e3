package server_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/server"
)

// A door is one address that successive servers answer at.
type door struct {
	url    string
	behind atomic.Pointer[site]
}

func newDoor(t *testing.T) *door {
	d := &door{}
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { d.behind.Load().ServeHTTP(w, r) }))
	t.Cleanup(web.Close)
	d.url = web.URL
	return d
}

func (d *door) leadTo(s *site) *site {
	s.url = d.url
	d.behind.Store(s)
	return s
}

func TestPlayersAreBackInTheirMatchAfterARestart(t *testing.T) {
	t.Parallel()
	door, config := newDoor(t), server.Config{DataFolder: t.TempDir(), Store: openStore(t, t.TempDir())}
	s := door.leadTo(serve(t, rounds(), config))
	player := s.join(client.Options{Token: s.newGuest(), Create: true, Private: true})
	watcher := s.join(client.Options{Room: player.Code()})
	s.finishes(player, 5)
	me := player.Me().ID()
	for range 2 { // the second server stops before anyone is back
		equal(t, "the error of closing", s.Close(), nil)
		s = door.leadTo(serve(t, rounds(), config))
	}
	s.waitForLog("resumed=true", player, watcher)
	s.walks(player, watcher)
	s.finishes(player, 7)
	equal(t, "the player", player.Me().ID(), me)
	equal(t, "the listing of a private room", s.listing(), "")
	s.until("both results", func() bool { return total(t, config.Store) == 12 }, player)
}

func TestASavedRoomThatABuildRefusesIsKeptForOneThatCanRunIt(t *testing.T) {
	t.Parallel()
	type Plain struct{ Lit bool }
	config := server.Config{DataFolder: t.TempDir()}
	s := serve(t, lit[Lamp](), config)
	code := s.join(client.Options{}).Code()
	equal(t, "the error of closing", s.Close(), nil)
	equal(t, "the error of damaging a copy", os.WriteFile(filepath.Join(config.DataFolder, "rooms", "CUT.room"), []byte("TWROOM"), 0o600), nil)

	s = serve(t, lit[Plain](), config)
	s.waitForLog(`no longer has the saved field \"Secret\"`)
	s.waitForLog("the saved room is damaged or cut off")
	equal(t, "whether the room runs", s.Runs(code), false)

	config.Dev = true
	s = serve(t, lit[Plain](), config)
	s.waitForLog("so that is dropped")
	equal(t, "whether the room runs in development", s.Runs(code), true)
}

func TestAFullServerRefusesNewcomersAndLetsPlayersReturn(t *testing.T) {
	t.Parallel()
	door, config := newDoor(t), server.Config{DataFolder: t.TempDir(), MaxConnections: 2, MaxRooms: 1}
	s := door.leadTo(serve(t, walk(), config))
	player := s.join(client.Options{})
	_, err := s.tryJoin(client.Options{Create: true})
	equal(t, "one room too many", err.Error(), "server-full: the server has no place for another room")
	watcher := s.join(client.Options{})
	for _, options := range []client.Options{{}, {Room: player.Code(), Spectate: true}} {
		_, err = s.tryJoin(options)
		equal(t, "one client too many", err.Error(), "server-full: the server is full; try again shortly")
	}
	equal(t, "the error of closing", s.Close(), nil)
	config.MaxConnections = 1
	s = door.leadTo(serve(t, walk(), config))
	s.until("the loss", func() bool { return !player.Stats().Connected }, player)
	s.until("both to be back", func() bool { return player.Stats().Connected && watcher.Stats().Connected }, player, watcher)
	s.walks(player, watcher)
}
