package server_test

import (
	"context"
	"errors"
	"os"
	"testing"

	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/server"
	"github.com/tickwire/tickwire/store"
)

// unwritable is a database that takes no result and no progress.
type unwritable struct{ store.Store }

func (unwritable) Record(context.Context, []store.Result) error         { return errors.New("away") }
func (unwritable) SaveProgress(context.Context, []store.Progress) error { return errors.New("away") }

func TestWhatTheDatabaseMissedAtShutdownIsStoredAtTheNextStart(t *testing.T) {
	t.Parallel()
	db, folder := openStore(t, t.TempDir()), t.TempDir()
	s := serve(t, scored(), server.Config{Store: unwritable{db}, DataFolder: folder})
	guest := s.newGuest()
	room := s.join(client.Options{Token: guest})
	s.Room(room.Code()).Close()
	equal(t, "the error of closing", s.Close(), nil)

	s = serve(t, scored(), server.Config{Store: db, DataFolder: folder})
	equal(t, "the rows on the board", len(s.bearer(guest).get("games/walk/leaderboard").Rows), 1)
	_, visits := s.visit(guest)
	equal(t, "the visits that progress has counted", visits, 2)
	left, _ := os.ReadDir(folder)
	equal(t, "the files left", len(left), 0)
}

func TestProgressThatWaitedForTheDatabaseDoesNotReplaceNewer(t *testing.T) {
	t.Parallel()
	db, folder := openStore(t, t.TempDir()), t.TempDir()
	delayed, other := serve(t, scored(), server.Config{Store: unwritable{db}, DataFolder: folder}), serve(t, scored(), server.Config{Store: db})
	guest := other.newGuest()
	delayed.Room(delayed.join(client.Options{Token: guest}).Code()).Close()
	other.visit(guest)
	other.visit(guest)
	equal(t, "the error of closing", errors.Join(delayed.Close(), other.Close()), nil)
	_, visits := serve(t, scored(), server.Config{Store: db, DataFolder: folder}).visit(guest)
	equal(t, "the visits that progress has counted", visits, 3)
}
