package sqlstore

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/tickwire/tickwire/store"
)

// A position is a place in a sorted list. Paging from one costs the same at any depth, and neither
// skips nor repeats a row when others are added.
type position struct {
	shortfall int64 // store.MaxScore less the score
	at        int64
	id        string // of an account on a board, and of a result in a history
}

func (p position) score() int64 { return store.MaxScore - p.shortfall }

func (p position) cursor() string { return fmt.Sprintf("%d.%d.%s", p.shortfall, p.at, p.id) }

var cursorForm = regexp.MustCompile(`^(\d{1,18})\.(-?\d{1,18})\.([!-~]+)$`)

func parseCursor(cursor string) (p position, err error) {
	parts := cursorForm.FindStringSubmatch(cursor)
	if parts == nil {
		return p, store.ErrBadCursor
	}
	p.shortfall, _ = strconv.ParseInt(parts[1], 10, 64) // 18 digits always fit
	p.at, _ = strconv.ParseInt(parts[2], 10, 64)
	p.id = parts[3]
	return p, nil
}

func positionOf(t tx, board, account string) (position, error) {
	p := position{id: account}
	err := t.row(`SELECT shortfall, reached_at FROM scores WHERE account_id = $1 AND board = $2`, account, board).Scan(&p.shortfall, &p.at)
	return p, err
}
