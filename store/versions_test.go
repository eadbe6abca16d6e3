package store_test

import (
	"errors"
	"os"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/tickwire/tickwire/store"
)

func TestADatabaseFromANewerReleaseIsRefusedUntouched(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		must(t, d.store(t).Close())
		raw := d.raw(t)
		must(t, errorOf(raw.Exec(`INSERT INTO tickwire_migrations (version_id, is_applied) VALUES (1000, true)`)))
		must(t, errorOf(raw.Exec(`DROP TABLE progress`)))
		must(t, raw.Close())
		before, _ := os.ReadFile(d.address) // PostgreSQL has no file

		_, err := d.open(t.Context(), d.address)
		equal(t, "whether it is refused as too new", errors.Is(err, store.ErrTooNew), true)
		after, _ := os.ReadFile(d.address)
		equal(t, "whether the file is as it was", string(after) == string(before), true)
		equal(t, "whether the dropped table is back", errorOf(d.raw(t).Exec(`SELECT * FROM progress`)) == nil, false)
	})
}

// The dump is of a database that the first release wrote, and never changes.
func TestTheFirstReleasesDatabaseStillOpens(t *testing.T) {
	dump, err := os.ReadFile("testdata/version-1.sql")
	must(t, err)
	d, ctx := databases["sqlite"](t), t.Context()
	must(t, errorOf(d.raw(t).Exec(string(dump))))
	db := d.store(t)

	ada, err := db.UseSession(ctx, "digest", monday)
	must(t, err)
	equal(t, "the session's account", ada, store.Account{ID: "A", Name: "Ada", Login: "ada", PasswordHash: "hash"})
	document, err := db.LoadProgress(ctx, "A", "g")
	must(t, err)
	equal(t, "the document", string(document), `{"Level":3}`)
	history, err := db.History(ctx, store.HistoryQuery{Account: "A", Limit: 10})
	must(t, err)
	equal(t, "the history", history.Results, []store.Played{
		{ID: "1", Game: "g", At: monday, Players: 2, Entry: store.Entry{Account: "A", Score: 300, Place: 1, Outcome: "victory"}},
	})

	must(t, db.Record(ctx, []store.Result{run("1", "B", 1000, monday), run("2", "B", 400, monday)}))
	week := totals
	week.Week = monday
	for _, query := range []store.BoardQuery{totals, week} {
		page, err := db.Leaderboard(ctx, query)
		must(t, err)
		equal(t, "the board", page, store.BoardPage{Players: 2, Rows: []store.BoardRow{
			{Rank: 1, Score: 395, Account: "B", Name: "Guest 10000", Guest: true}, {Rank: 2, Score: 300, Account: "A", Name: "Ada"},
		}})
	}
}

func TestServersThatStartAtOnceShareANewDatabase(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		var starting errgroup.Group
		for range 3 {
			starting.Go(func() error {
				db, err := d.open(t.Context(), d.address)
				if err != nil {
					return err
				}
				return db.Close()
			})
		}
		must(t, starting.Wait())
	})
}
