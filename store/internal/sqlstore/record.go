package sqlstore

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/tickwire/tickwire/store"
)

func boardKey(b store.Board) string {
	if b.Week.IsZero() {
		return fmt.Sprintf("%s/%s/all", b.Game, b.Ranking)
	}
	year, week := b.Week.UTC().ISOWeek()
	return fmt.Sprintf("%s/%s/%d-W%02d", b.Game, b.Ranking, year, week)
}

func bounded(score int64) int64 { return min(max(score, -store.MaxScore), store.MaxScore) }

// Record implements store.Store.
func (db *DB) Record(ctx context.Context, results []store.Result) error {
	return db.writeScores(ctx, func(t tx, changes tallies) error {
		for _, result := range results {
			if err := record(t, changes, result); err != nil {
				return err
			}
		}
		return nil
	})
}

func record(t tx, changes tallies, r store.Result) error {
	isNew, err := t.exec(`
		INSERT INTO results (id, game, players) SELECT $1, $2, $3 WHERE NOT EXISTS (SELECT 1 FROM results WHERE id = $4)
		ON CONFLICT DO NOTHING`, r.ID, r.Game, r.Players, r.Unless)
	if err != nil || !isNew {
		return err
	}
	bestFirst := func(a, b store.Entry) int { return cmp.Compare(b.Score, a.Score) }
	for _, e := range slices.SortedStableFunc(slices.Values(r.Entries), bestFirst) {
		score := bounded(e.Score)
		counts, err := t.exec(`
			INSERT INTO entries (account_id, ended_at, result_id, score, place, outcome)
			SELECT id, $2, $3, $4, $5, $6 FROM accounts WHERE id = $1 ON CONFLICT DO NOTHING`,
			e.Account, r.At.UnixMilli(), r.ID, score, e.Place, e.Outcome)
		if err != nil {
			return err
		} else if !counts {
			continue
		}
		reached := position{store.MaxScore - score, r.At.UnixMilli(), e.Account}
		for _, board := range []store.Board{{Game: r.Game, Ranking: r.Ranking}, {Game: r.Game, Ranking: r.Ranking, Week: r.At}} {
			if err := advance(t, changes, board, reached); err != nil {
				return err
			}
		}
	}
	return nil
}

// advance moves an account on a board. The outcome does not depend on the order in which results arrive.
func advance(t tx, changes tallies, board store.Board, to position) error {
	key := boardKey(board)
	from, err := positionOf(t, key, to.id)
	switch {
	case errors.Is(err, sql.ErrNoRows):
	case err != nil:
		return err
	case board.Ranking == store.Total:
		to.shortfall, to.at = store.MaxScore-bounded(from.score()+to.score()), max(from.at, to.at)
		changes.add(key, from.shortfall, -1)
	case cmp.Or(cmp.Compare(to.shortfall, from.shortfall), cmp.Compare(to.at, from.at)) < 0:
		changes.add(key, from.shortfall, -1)
	default:
		return nil
	}
	changes.add(key, to.shortfall, 1)
	_, err = t.exec(`
		INSERT INTO scores (account_id, board, shortfall, reached_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (account_id, board) DO UPDATE SET shortfall = excluded.shortfall, reached_at = excluded.reached_at`,
		to.id, key, to.shortfall, to.at)
	return err
}
