package store_test

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tickwire/tickwire/store"
)

const plenty = 1 << 40

// footage is ten ticks of a take. Its segment names both.
func footage(take store.Take, first int64, replays ...store.Replay) store.Footage {
	take.Head = []byte("head")
	return store.Footage{Take: take, First: first, Last: first + 9, Segment: fmt.Append(nil, take.ID, first), Replays: replays, At: monday}
}

func finished(f store.Footage) store.Footage {
	f.Finished = true
	return f
}

// keep stores footage, and a result of the account "a" for each of its replays.
func keep(t *testing.T, db store.Store, quota int64, all ...store.Footage) {
	t.Helper()
	must(t, db.SaveFootage(t.Context(), all, quota))
	for _, f := range all {
		for _, r := range f.Replays {
			must(t, db.Record(t.Context(), []store.Result{run(r.ID, "a", 1, monday)}))
		}
	}
}

// watch returns a replay's segments as an account gets them, or why it does not.
func watch(t *testing.T, db store.Store, id, account string) string {
	t.Helper()
	_, clips, err := db.OpenReplay(t.Context(), "g", id, account)
	if errors.Is(err, store.ErrNotFound) {
		return "none"
	} else if errors.Is(err, store.ErrPrivate) {
		return "private"
	}
	must(t, err)
	var shown []string
	for _, clip := range clips {
		head, segments, err := db.ReadClip(t.Context(), clip)
		must(t, err)
		equal(t, "the head", string(head), "head")
		for _, segment := range segments {
			shown = append(shown, string(segment))
		}
	}
	return strings.Join(shown, " ")
}

func isLinked(t *testing.T, db store.Store) bool {
	page, err := db.History(t.Context(), store.HistoryQuery{Account: "a", Limit: 1})
	must(t, err)
	return page.Results[0].Replay
}

// kept returns the count of takes, and what they are charged against the quota.
func (d database) kept(t *testing.T) (takes, cost int64) {
	must(t, d.raw(t).QueryRow(`SELECT (SELECT count(*) FROM takes), cost FROM replay_usage`).Scan(&takes, &cost))
	return takes, cost
}

func TestAReplayOpensAfterItsMatchAndAPrivateOneToItsPlayers(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		db, take := d.store(t), store.Take{ID: "x", Recording: "r"}
		addGuests(t, db, "a", "b")
		open, sealed := store.Replay{ID: "1", First: 12, Last: 25}, store.Replay{ID: "2", Last: 29, Sealed: true, Private: true}
		keep(t, db, plenty, footage(take, 0), footage(take, 10), footage(take, 20, open, sealed))
		equal(t, "a run", watch(t, db, "1", ""), "x10 x20")
		equal(t, "that run in another game", errorOf3(db.OpenReplay(t.Context(), "other", "1", "a")), store.ErrNotFound)
		equal(t, "a match under way, and its link", [2]any{watch(t, db, "2", "a"), isLinked(t, db)}, [2]any{"none", false})

		keep(t, db, plenty, finished(footage(take, 30)), finished(footage(take, 30)))
		equal(t, "a finished match, and its link", [2]any{watch(t, db, "2", "a"), isLinked(t, db)}, [2]any{"x0 x10 x20", true})
		equal(t, "what others get", [2]string{watch(t, db, "2", "b"), watch(t, db, "2", "")}, [2]string{"private", "private"})
	})
}

func errorOf3[A, B any](_ A, _ B, err error) error { return err }

func TestWhatARoomWentBackOnIsNotInItsReplay(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		db, match := d.store(t), store.Replay{ID: "1", Last: 39, Sealed: true}
		addGuests(t, db, "a")
		lost := store.Take{ID: "x", Recording: "r", Generation: 1}
		resumed := store.Take{ID: "y", Recording: "r", Follows: "x", Generation: 2, First: 20}
		keep(t, db, plenty, footage(lost, 0), footage(lost, 10), footage(lost, 20), footage(resumed, 20))
		keep(t, db, plenty, finished(footage(lost, 30, match)))
		equal(t, "a match that only a deposed server has ended", watch(t, db, "1", "a"), "none")
		keep(t, db, plenty, finished(footage(resumed, 30, match)))
		keep(t, db, plenty, finished(footage(lost, 30, match)))
		equal(t, "the replay", watch(t, db, "1", "a"), "x0 x10 y20 y30")
	})
}

func TestTheOldestReplaysMakeWayAndTheQuotaHoldsOnDisk(t *testing.T) {
	const quota, matches = 2 << 20, 120
	onBoth(t, func(t *testing.T, d database) {
		db := d.store(t)
		addGuests(t, db, "a")
		size := func() (bytes int64) {
			if d.driver == "pgx" {
				must(t, errorOf(d.raw(t).Exec(`VACUUM FULL takes, segments, replays`)))
				must(t, d.raw(t).QueryRow(`SELECT sum(pg_total_relation_size(name::regclass)) FROM unnest('{takes,segments,replays}'::text[]) name`).Scan(&bytes))
				return bytes
			}
			must(t, errorOf(d.raw(t).Exec(`PRAGMA wal_checkpoint`)))
			file, err := os.Stat(d.address)
			must(t, err)
			return file.Size()
		}
		empty := size()
		for i := range matches {
			id := fmt.Sprint(i)
			take := store.Take{ID: id, Recording: id}
			parts := []store.Footage{footage(take, 0), footage(take, 10), finished(footage(take, 20, store.Replay{ID: id, Last: 29}))}
			for j := range parts {
				parts[j].Segment = make([]byte, 300+(3*i+j)*7919%30_000)
				_, _ = rand.Read(parts[j].Segment)
			}
			keep(t, db, quota, parts...)
		}
		takes, _ := d.kept(t)
		for i := range int64(matches) {
			equal(t, "whether it is among the newest", watch(t, db, fmt.Sprint(i), "a") != "none", i >= matches-takes)
		}
		if grown := size() - empty; grown > quota+quota/20 || grown < quota/2 {
			t.Errorf("the database grew by %d bytes, with a quota of %d", grown, quota)
		}
	})
}

func TestFootageThatNobodyCanWatchIsRemoved(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		db, ctx := d.store(t), t.Context()
		addGuests(t, db, "a", "b")
		remain := func(what string, want int64) {
			t.Helper()
			takes, cost := d.kept(t)
			equal(t, "the takes after "+what, [2]any{takes, cost > 0}, [2]any{want, want > 0})
		}
		keep(t, db, plenty, finished(footage(store.Take{ID: "w", Recording: "w"}, 0)))
		remain("a room with no result", 0)

		shared := run("shared", "a", 1, monday)
		shared.Entries = append(shared.Entries, store.Entry{Account: "b"})
		must(t, db.Record(ctx, []store.Result{shared}))
		for _, id := range []string{"shared", "own"} {
			keep(t, db, plenty, finished(footage(store.Take{ID: id, Recording: id}, 0, store.Replay{ID: id, Last: 9})))
		}
		must(t, db.DeleteAccount(ctx, "a"))
		equal(t, "what a deleted account leaves", [2]string{watch(t, db, "own", "b"), watch(t, db, "shared", "b")}, [2]string{"none", "shared0"})
		must(t, db.DeleteAccount(ctx, "b"))
		remain("its last player has gone", 0)

		keep(t, db, plenty, footage(store.Take{ID: "z", Recording: "z"}, 0))
		must(t, db.Prune(ctx, monday.Add(day)))
		remain("a day's silence", 1)
		must(t, db.Prune(ctx, monday.Add(store.RecordingLife+day)))
		remain("its server has died", 0)
	})
}

func TestAServerThatStallsWhileItSavesFootageLosesItsLock(t *testing.T) {
	d := databases["postgres"](t)
	db := d.store(t)
	must(t, errorOf(d.raw(t).Exec(`
		ALTER TABLE replay_usage ADD CHECK (current_setting('idle_in_transaction_session_timeout') <> '0') NOT VALID`)))
	must(t, db.SaveFootage(t.Context(), []store.Footage{footage(store.Take{ID: "x"}, 0)}, plenty))
}
