package sqlstore

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/tickwire/tickwire/store"
)

type boardRow struct {
	position
	name  string
	guest bool
}

// Leaderboard implements store.Store.
func (db *DB) Leaderboard(ctx context.Context, q store.BoardQuery) (page store.BoardPage, err error) {
	board, limit := boardKey(q.Board), max(q.Limit, 1)
	err = db.read(ctx, func(t tx) error {
		above, below, err := neighbours(t, board, q, limit+1)
		if err != nil {
			return err
		}
		var fromAbove int
		switch {
		case q.Before != "":
			fromAbove = min(limit, len(above))
		case q.After == "":
			fromAbove = min(len(above), max(limit/2, limit-len(below)))
		}
		all, start := append(above, below...), len(above)-fromAbove
		end := min(start+limit, len(all))
		if q.Before != "" {
			end = len(above)
		}
		if start > 0 && start < end {
			page.Previous = all[start].cursor()
		}
		if end < len(all) && start < end {
			page.Next = all[end-1].cursor()
		}
		if page.Rows, err = ranked(t, board, all[start:end]); err != nil {
			return err
		}
		page.Players, err = countAhead(t, board, beyondAll)
		return err
	})
	return page, err
}

// neighbours returns, in the board's order, up to limit rows on each side of where a query points.
func neighbours(t tx, board string, q store.BoardQuery, limit int) (above, below []boardRow, err error) {
	top := position{shortfall: -1}
	from := top
	if cursor := cmp.Or(q.Before, q.After); cursor != "" {
		from, err = parseCursor(cursor)
	} else if q.Around != "" {
		if from, err = positionOf(t, board, q.Around); errors.Is(err, sql.ErrNoRows) {
			from, err = top, nil
		}
	}
	up, down := "<", ">="
	if q.After != "" && q.Before == "" {
		up, down = "<=", ">"
	}
	if err == nil && from != top {
		above, err = walk(t, board, from, up, "DESC", limit)
		slices.Reverse(above)
	}
	if err == nil {
		below, err = walk(t, board, from, down, "ASC", limit)
	}
	return above, below, err
}

func walk(t tx, board string, from position, comparison, order string, limit int) ([]boardRow, error) {
	sorted := ` ORDER BY shortfall ` + order + `, reached_at ` + order + `, account_id ` + order
	return collect(t, func(r *boardRow) []any { return []any{&r.shortfall, &r.at, &r.id, &r.name, &r.guest} }, `
		SELECT shortfall, reached_at, account_id, name, login IS NULL FROM scores JOIN accounts ON id = account_id
		WHERE board = $1 AND (shortfall, reached_at, account_id) `+comparison+` ($2, $3, $4)`+sorted+` LIMIT $5`,
		board, from.shortfall, from.at, from.id, limit)
}

// ranked numbers consecutive rows. The first may be in the middle of a tie, so it takes a second
// count, at the next score, to know where the page begins.
func ranked(t tx, board string, rows []boardRow) (numbered []store.BoardRow, err error) {
	var ahead, aheadOfPage int64
	counts := 0
	for i, r := range rows {
		switch {
		case i > 0 && r.shortfall == rows[i-1].shortfall:
		case counts < 2:
			if ahead, err = countAhead(t, board, r.shortfall); err != nil {
				return nil, err
			}
			counts, aheadOfPage = counts+1, ahead-int64(i)
		default:
			ahead = aheadOfPage + int64(i)
		}
		numbered = append(numbered, store.BoardRow{Rank: ahead + 1, Score: r.score(), Account: r.id, Name: r.name, Guest: r.guest})
	}
	return numbered, nil
}
