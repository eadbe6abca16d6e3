package store_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tickwire/tickwire/store"
)

// fillMillion writes the tables directly, since a million results would take Record minutes.
// Players up to 700,000 have scores spread over 0 to 2^24; the rest all have 1,000.
func fillMillion(b *testing.B, d database) {
	statements := []string{`
		WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1000000)
		INSERT INTO accounts (id, name, password_hash, created_at) SELECT 'player' || n, 'Guest ' || n, '', n FROM numbers`,
		fmt.Sprintf(`
		INSERT INTO scores (account_id, board, shortfall, reached_at)
		SELECT id, 'g/total/all', %d - CASE WHEN created_at <= 700000 THEN created_at * 2654435761 %% 16777216 ELSE 1000 END, created_at
		FROM accounts`, int64(store.MaxScore)),
	}
	for level := range int64(7) {
		statements = append(statements, fmt.Sprintf(`
		INSERT INTO tallies (board, node, players) SELECT board, %d + (shortfall >> %d), COUNT(*) FROM scores GROUP BY 1, 2`, level<<56, 8*level))
	}
	if d.driver == "pgx" {
		statements = append(statements, "ANALYZE") // as autovacuum would have by now
	}
	raw := d.raw(b)
	for _, statement := range statements {
		must(b, errorOf(raw.Exec(statement)))
	}
}

func BenchmarkMillionScores(b *testing.B) {
	for _, name := range []string{"sqlite", "postgres"} {
		b.Run(name, func(b *testing.B) {
			d := databases[name](b)
			db, raw := d.store(b), d.raw(b)
			fillMillion(b, d)
			for _, place := range []struct {
				name string
				row  int
			}{{"top", -1}, {"around-row-1000", 1000}, {"around-row-690000", 690_000}, {"around-row-900000-among-ties", 900_000}, {"around-last-row", 999_999}} {
				query := totals
				if place.row >= 0 {
					must(b, raw.QueryRow(`SELECT account_id FROM scores ORDER BY board, shortfall, reached_at LIMIT 1 OFFSET $1`, place.row).Scan(&query.Around))
				}
				page, err := db.Leaderboard(b.Context(), query)
				must(b, err)
				var better int64
				must(b, raw.QueryRow(`SELECT COUNT(*) FROM scores WHERE shortfall < $1`, store.MaxScore-page.Rows[9].Score).Scan(&better))
				equal(b, "the last row's rank, and the players", [2]int64{page.Rows[9].Rank, page.Players}, [2]int64{better + 1, 1_000_000})
				b.Run(place.name, func(b *testing.B) {
					measure(b, func(int) error { return errorOf(db.Leaderboard(b.Context(), query)) })
				})
			}
			b.Run("record-16-players", func(b *testing.B) {
				measure(b, func(i int) error {
					result := store.Result{ID: fmt.Sprint(i), Game: "g", Ranking: store.Total, At: monday, Players: 16}
					for seat := range 16 {
						result.Entries = append(result.Entries, store.Entry{Account: fmt.Sprint("player", 1+(i*16+seat)*7919%1_000_000), Score: int64(seat)})
					}
					return db.Record(b.Context(), []store.Result{result})
				})
			})
		})
	}
}

func measure(b *testing.B, work func(i int) error) {
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		must(b, work(len(times)))
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}
