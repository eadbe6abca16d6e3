package store_test

import (
	"context"
	"database/sql"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/tickwire/tickwire/store"
	"github.com/tickwire/tickwire/store/postgres"
	"github.com/tickwire/tickwire/store/sqlite"
)

// monday begins a week.
var monday = time.Date(2026, time.December, 28, 0, 0, 0, 0, time.UTC)

// A database is an empty one of either sort, which a test can open as often as it likes.
type database struct {
	driver, address string
	open            func(context.Context, string) (store.Store, error)
}

var databases = map[string]func(testing.TB) database{
	"sqlite": func(t testing.TB) database {
		return database{"sqlite", filepath.Join(t.TempDir(), "odd name#%.db"), sqlite.Open}
	},
	"postgres": func(t testing.TB) database { return database{"pgx", newPostgresDatabase(t), postgres.Open} },
}

func onBoth(t *testing.T, test func(*testing.T, database)) {
	for name, create := range databases {
		t.Run(name, func(t *testing.T) { test(t, create(t)) })
	}
}

func (d database) store(t testing.TB) store.Store {
	t.Helper()
	db, err := d.open(t.Context(), d.address)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

// raw reaches behind the store.
func (d database) raw(t testing.TB) *sql.DB {
	db, err := sql.Open(d.driver, d.address)
	must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func equal[T any](t failer, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func errorOf[T any](_ T, err error) error { return err }

// addGuests adds accounts whose names are their ids.
func addGuests(t testing.TB, db store.Store, ids ...string) {
	t.Helper()
	for _, id := range ids {
		must(t, db.CreateAccount(t.Context(), store.Account{ID: id, Name: id}, monday))
	}
}
