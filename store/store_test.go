package store_test

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/tickwire/tickwire/store"
)

const day = 24 * time.Hour

func TestLoginsAreUniqueAndGuestsHaveNone(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		db, ctx := d.store(t), t.Context()
		addGuests(t, db, "one", "two")
		ada := store.Account{ID: "one", Name: `Ada'); --`, Login: "ada", PasswordHash: "hash"}
		must(t, db.UpdateAccount(ctx, store.Account{ID: "one"}, ada))
		found, err := db.AccountByLogin(ctx, "ada")
		must(t, err)
		equal(t, "the account", found, ada)
		equal(t, "a guest who takes the login", db.UpdateAccount(ctx, store.Account{ID: "two"}, ada), store.ErrTaken)
		equal(t, "a newcomer who does", db.CreateAccount(ctx, store.Account{ID: "three", Login: "ada"}, monday), store.ErrTaken)
		equal(t, "a guest who registers twice", db.UpdateAccount(ctx, store.Account{ID: "one"}, store.Account{Login: "eve"}), store.ErrNotFound)
		equal(t, "the empty login", errorOf(db.AccountByLogin(ctx, "")), store.ErrNotFound)
	})
}

func TestSessionsLapseAndAreRevoked(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		db, ctx := d.store(t), t.Context()
		ada := store.Account{ID: "a", Name: "Ada", Login: "ada", PasswordHash: "old"}
		must(t, db.CreateAccount(ctx, ada, monday))
		for _, digest := range []string{"used", "idle", "closed"} {
			must(t, db.OpenSession(ctx, digest, ada, monday))
		}
		must(t, db.CloseSession(ctx, "closed"))
		equal(t, "a closed session", errorOf(db.UseSession(ctx, "closed", monday)), store.ErrNotFound)
		must(t, errorOf(db.UseSession(ctx, "used", monday.Add(store.SessionLife-day))))
		later := monday.Add(store.SessionLife + day)
		equal(t, "an idle session", errorOf(db.UseSession(ctx, "idle", later)), store.ErrNotFound)

		renamed := store.Account{ID: "a", Name: "ADA", Login: "ada", PasswordHash: "old"}
		must(t, db.UpdateAccount(ctx, ada, renamed))
		found, err := db.UseSession(ctx, "used", later)
		must(t, err)
		equal(t, "the account of a session in use", found, renamed)

		must(t, db.UpdateAccount(ctx, ada, store.Account{ID: "a", Login: "ada", PasswordHash: "new"}))
		equal(t, "a session from before a new password", errorOf(db.UseSession(ctx, "used", later)), store.ErrNotFound)
		equal(t, "a sign-in that the new password overtook", db.OpenSession(ctx, "late", ada, later), store.ErrNotFound)
	})
}

func run(id, account string, score int64, at time.Time) store.Result {
	return store.Result{ID: id, Game: "g", Ranking: store.Total, At: at, Players: 1, Entries: []store.Entry{{Account: account, Score: score, Place: 1}}}
}

var totals = store.BoardQuery{Board: store.Board{Game: "g", Ranking: store.Total}, Limit: 10}

func TestServersThatRecordTheSameResultsAtOnceStoreEachOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		servers, ctx := []store.Store{d.store(t), d.store(t)}, t.Context()
		addGuests(t, servers[0], "a", "b")
		var all sync.WaitGroup
		for _, db := range servers {
			all.Go(func() {
				for i := range 20 {
					if err := db.Record(ctx, []store.Result{run(fmt.Sprint(i), []string{"a", "b"}[i%2], int64(i), monday)}); err != nil {
						t.Error(err)
					}
				}
			})
		}
		all.Wait()
		page, err := servers[1].Leaderboard(ctx, totals)
		must(t, err)
		equal(t, "the board", page, store.BoardPage{Players: 2, Rows: []store.BoardRow{
			{Rank: 1, Score: 100, Account: "b", Name: "b", Guest: true}, {Rank: 2, Score: 90, Account: "a", Name: "a", Guest: true},
		}})
		first, err := servers[0].Secret(ctx)
		second, secondErr := servers[1].Secret(ctx)
		must(t, errors.Join(err, secondErr))
		equal(t, "whether they share a secret", first == second && len(first) > 20, true)
	})
}

func TestHistoryIsNewestFirstInPages(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		db, ctx := d.store(t), t.Context()
		addGuests(t, db, "a", "b")
		match := store.Result{ID: "4", Game: "other", Ranking: store.Best, At: monday.Add(day), Players: 5, Entries: []store.Entry{
			{Account: "a", Score: 1, Place: 5, Outcome: "defeat"}, {Account: "a", Score: 7, Place: 2, Outcome: "victory"}, {Account: "gone"},
		}}
		must(t, db.Record(ctx, []store.Result{run("1", "a", 1, monday), match, run("2", "a", 2, monday), run("3", "a", 3, monday), run("5", "b", 5, monday)}))
		ids := func(q store.HistoryQuery) (pages string) {
			for {
				page, err := db.History(ctx, q)
				must(t, err)
				for _, result := range page.Results {
					pages += result.ID
				}
				if q.After = page.Next; q.After == "" {
					return pages
				}
				pages += " "
			}
		}
		equal(t, "every game's", ids(store.HistoryQuery{Account: "a", Limit: 2}), "43 21")
		equal(t, "one game's", ids(store.HistoryQuery{Account: "a", Game: "g", Limit: 2}), "32 1")
		page, err := db.History(ctx, store.HistoryQuery{Account: "a", Limit: 1})
		must(t, err)
		equal(t, "the match", page.Results, []store.Played{{ID: "4", Game: "other", At: match.At, Players: 5, Entry: match.Entries[1]}})
		for _, cursor := range []string{"x", "1.2.\x00", "1.2.\xff", "99999999999999999999.1.a"} {
			equal(t, "a bad cursor", errorOf(db.History(ctx, store.HistoryQuery{Account: "a", After: cursor})), store.ErrBadCursor)
			equal(t, "a bad cursor", errorOf(db.Leaderboard(ctx, store.BoardQuery{Before: cursor})), store.ErrBadCursor)
		}
	})
}

func TestDeletingAnAccountLeavesNothingOfIt(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		db, ctx := d.store(t), t.Context()
		addGuests(t, db, "a")
		fill := func(id, document string) {
			must(t, db.Record(ctx, []store.Result{run(id, "a", 1, monday)}))
			must(t, db.SaveProgress(ctx, []store.Progress{{Account: "a", Game: "g", JSON: []byte(document)}}))
		}
		must(t, db.OpenSession(ctx, "digest", store.Account{ID: "a"}, monday))
		fill("1", `{"Level":1}`)
		fill("2", `{"Level":2}`)
		document, err := db.LoadProgress(ctx, "a", "g")
		must(t, err)
		equal(t, "the document", string(document), `{"Level":2}`)
		equal(t, "another game's", errorOf(db.LoadProgress(ctx, "a", "other")), store.ErrNotFound)

		must(t, db.DeleteAccount(ctx, "a"))
		fill("3", `{}`) // from a room that the player is still in
		raw := d.raw(t)
		for _, table := range []string{"accounts", "sessions", "entries", "scores", "tallies", "progress"} {
			var rows int
			must(t, raw.QueryRow("SELECT COUNT(*) FROM "+table).Scan(&rows))
			equal(t, "the rows in "+table, rows, 0)
		}
	})
}

func TestPruneRemovesOnlyGuestsWhomNobodyWouldMiss(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		db, ctx, now := d.store(t), t.Context(), monday.Add(store.SessionLife+day)
		addGuests(t, db, "lapsed", "ranked", "present")
		must(t, errors.Join(
			db.CreateAccount(ctx, store.Account{ID: "registered", Login: "r"}, monday),
			db.CreateAccount(ctx, store.Account{ID: "new"}, now),
			db.OpenSession(ctx, "1", store.Account{ID: "lapsed"}, monday),
			db.OpenSession(ctx, "2", store.Account{ID: "present"}, now),
			db.Record(ctx, []store.Result{run("1", "ranked", 1, monday)}),
			db.Prune(ctx, now),
		))
		var kept, lapsed int
		must(t, d.raw(t).QueryRow(`SELECT COUNT(*), COUNT(*) FILTER (WHERE id = 'lapsed') FROM accounts`).Scan(&kept, &lapsed))
		equal(t, "the accounts that are kept, and those that lapsed", [2]int{kept, lapsed}, [2]int{4, 0})
	})
}

func TestAResultIsVoidOnceTheOneThatItNamesIsStored(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		db, ctx := d.store(t), t.Context()
		addGuests(t, db, "a")
		early, late := run("early", "a", 1, monday), run("late", "a", 10, monday)
		early.Unless, late.Unless = "fence", "fence"
		must(t, db.Record(ctx, []store.Result{early, {ID: "fence"}, late}))
		history, err := db.History(ctx, store.HistoryQuery{Account: "a", Limit: 10})
		must(t, err)
		equal(t, "the results", [2]any{len(history.Results), history.Results[0].ID}, [2]any{1, "early"})
	})
}

func TestTheProgressThatWasSetLastStaysWhicheverArrivesLast(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		db, ctx, now := d.store(t), t.Context(), time.Now()
		addGuests(t, db, "a")
		must(t, db.Record(ctx, []store.Result{{ID: "fence"}}))
		for _, c := range []struct {
			document, unless string
			age              time.Duration
			want             string
		}{
			{"new", "", time.Minute, "new"},
			{"delayed", "", time.Hour, "new"},
			{"void", "fence", 0, "new"},
			{"from a wrong clock", "other", -time.Hour, "from a wrong clock"},
			{"from a right one", "", 0, "from a right one"},
		} {
			must(t, db.SaveProgress(ctx, []store.Progress{{Account: "a", Game: "g", JSON: []byte(c.document), At: now.Add(-c.age), Unless: c.unless}}))
			stored, err := db.LoadProgress(ctx, "a", "g")
			must(t, err)
			equal(t, "the document", string(stored), c.want)
		}
	})
}
