package store_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tickwire/tickwire/store"
)

// A model is a leaderboard as anyone would write it: every result, sorted when it is asked for.
type model struct {
	accounts map[string]bool
	results  []store.Result
}

func clamp(score int64) int64 { return min(max(score, -store.MaxScore), store.MaxScore) }

func (m *model) board(b store.Board) (rows []store.BoardRow) {
	scores, reached := map[string]int64{}, map[string]time.Time{}
	for _, r := range m.results {
		if start := b.Week.Truncate(7 * day); !b.Week.IsZero() && (r.At.Before(start) || r.At.Sub(start) >= 7*day) {
			continue
		}
		best := map[string]int64{}
		for _, e := range r.Entries {
			if old, twice := best[e.Account]; m.accounts[e.Account] && (!twice || e.Score > old) {
				best[e.Account] = clamp(e.Score)
			}
		}
		for id, score := range best {
			switch old, ranked := scores[id]; {
			case b.Ranking == store.Total:
				if scores[id] = clamp(old + score); r.At.After(reached[id]) {
					reached[id] = r.At
				}
			case !ranked || score > old || score == old && r.At.Before(reached[id]):
				scores[id], reached[id] = score, r.At
			}
		}
	}
	order := slices.SortedFunc(maps.Keys(scores), func(a, b string) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), reached[a].Compare(reached[b]), strings.Compare(a, b))
	})
	for _, id := range order {
		rank := 1 + slices.IndexFunc(order, func(other string) bool { return scores[other] == scores[id] })
		rows = append(rows, store.BoardRow{Rank: int64(rank), Score: scores[id], Account: id, Name: id, Guest: true})
	}
	return rows
}

var (
	// Ties, zeros, the edges of the tallies' levels, and more than a score can hold.
	anyScore = rapid.OneOf(rapid.Int64Range(-1, 2), rapid.Int64Range(254, 257), rapid.Int64Range(-70_000, 70_000), rapid.Int64(),
		rapid.SampledFrom([]int64{0, math.MinInt64, math.MaxInt64}))
	anyTime = rapid.SampledFrom([]time.Time{monday.Add(-time.Millisecond), monday, monday.Add(5 * day), monday.Add(7*day - time.Millisecond), monday.Add(7 * day)})
)

func TestLeaderboardsMatchASortedList(t *testing.T) {
	for name, value := range map[string]string{"rapid.checks": "15", "rapid.seed": "1"} {
		if setting := flag.Lookup(name); setting.Value.String() == setting.DefValue {
			must(t, setting.Value.Set(value))
		}
	}
	onBoth(t, func(t *testing.T, d database) {
		db, ctx, games := d.store(t), t.Context(), 0
		rapid.Check(t, func(r *rapid.T) {
			games++
			board := store.Board{Game: fmt.Sprint("game", games), Ranking: rapid.SampledFrom([]store.Ranking{store.Best, store.Total}).Draw(r, "ranking")}
			m := model{accounts: map[string]bool{}}
			for _, letter := range "aBcDeFgHiJkL" {
				id := fmt.Sprint(games, string(letter))
				m.accounts[id] = true
				addGuests(t, db, id)
			}
			anyAccount := rapid.SampledFrom(slices.Sorted(maps.Keys(m.accounts)))
			anyEntry := rapid.Custom(func(r *rapid.T) store.Entry {
				return store.Entry{Account: anyAccount.Draw(r, "account"), Score: anyScore.Draw(r, "score")}
			})
			for range 3 {
				recorded := len(m.results)
				for _, entries := range rapid.SliceOfN(rapid.SliceOfN(anyEntry, 2, 6), 1, 3).Draw(r, "results") {
					id := fmt.Sprint(games, "-", len(m.results))
					m.results = append(m.results, store.Result{ID: id, Game: board.Game, Ranking: board.Ranking, At: anyTime.Draw(r, "at"), Entries: entries})
				}
				must(r, db.Record(ctx, m.results[rapid.IntRange(0, recorded).Draw(r, "repeat from"):]))
				switch rapid.SampledFrom([]string{"go on", "delete", "restart"}).Draw(r, "then") {
				case "delete":
					id := anyAccount.Draw(r, "deleted")
					delete(m.accounts, id)
					must(r, db.DeleteAccount(ctx, id))
				case "restart":
					must(r, db.Close())
					db = d.store(t)
				}
				board.Week = rapid.OneOf(rapid.Just(time.Time{}), anyTime).Draw(r, "week")
				query := store.BoardQuery{Board: board, Limit: rapid.IntRange(1, 5).Draw(r, "limit")}
				checkPages(ctx, r, db, query, m.board(board), anyAccount.Draw(r, "me"))
			}
		})
	})
}

// checkPages starts at the top and around an account, and pages from each to both ends.
func checkPages(ctx context.Context, t *rapid.T, db store.Store, top store.BoardQuery, want []store.BoardRow, me string) {
	check := func(after, before, around string, from, to int) store.BoardPage {
		query := top
		query.After, query.Before, query.Around = after, before, around
		page, err := db.Leaderboard(ctx, query)
		must(t, err)
		from, to = max(from, 0), min(to, len(want))
		equal(t, fmt.Sprintf("the rows of %+v", query), page.Rows, append([]store.BoardRow(nil), want[from:to]...))
		equal(t, "the players", page.Players, int64(len(want)))
		equal(t, "whether there are pages before and after", [2]bool{page.Previous != "", page.Next != ""}, [2]bool{from > 0, to < len(want)})
		return page
	}
	mine := slices.IndexFunc(want, func(row store.BoardRow) bool { return row.Account == me })
	for around, start := range map[string]int{"": 0, me: max(0, min(mine-top.Limit/2, len(want)-top.Limit))} {
		first := check("", "", around, start, start+top.Limit)
		for page, from := first, start+top.Limit; page.Next != ""; from += top.Limit {
			page = check(page.Next, "", "", from, from+top.Limit)
		}
		for page, to := first, start; page.Previous != ""; to -= top.Limit {
			page = check("", page.Previous, "", to-top.Limit, to)
		}
	}
}
