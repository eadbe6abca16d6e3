package sqlstore

import (
	"context"
	"math"
	"time"

	"github.com/tickwire/tickwire/store"
)

// History implements store.Store.
func (db *DB) History(ctx context.Context, q store.HistoryQuery) (page store.HistoryPage, err error) {
	from, limit := position{at: math.MaxInt64}, max(q.Limit, 1)
	if q.After != "" {
		if from, err = parseCursor(q.After); err != nil {
			return page, err
		}
	}
	type row struct {
		store.Played
		at int64
	}
	var rows []row
	err = db.read(ctx, func(t tx) (err error) {
		rows, err = collect(t, func(r *row) []any {
			return []any{&r.ID, &r.Game, &r.at, &r.Players, &r.Score, &r.Place, &r.Outcome, &r.Replay}
		}, `
			SELECT id, game, ended_at, players, score, place, outcome, EXISTS (SELECT 1 FROM `+openReplays+` WHERE replays.id = result_id)
			FROM entries JOIN results ON id = result_id
			WHERE account_id = $1 AND (ended_at, result_id) < ($2, $3) AND ($4 = '' OR game = $4)
			ORDER BY ended_at DESC, result_id DESC LIMIT $5`, q.Account, from.at, from.id, q.Game, limit+1)
		return err
	})
	if len(rows) > limit {
		rows = rows[:limit]
		page.Next = position{at: rows[limit-1].at, id: rows[limit-1].ID}.cursor()
	}
	for _, r := range rows {
		r.Account, r.At = q.Account, time.UnixMilli(r.at).UTC()
		page.Results = append(page.Results, r.Played)
	}
	return page, err
}
