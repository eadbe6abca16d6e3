package sqlstore

import (
	"fmt"
	"strings"
)

// A rank is one more than the number of better scores. To count those one by one takes as long as the
// board is deep, so each board has a tree of tallies: level n counts the players whose shortfalls
// agree in all but their last n bytes. A count then adds up at most 255 siblings on each level.
const (
	levels = 7
	// beyondAll is more than any shortfall.
	beyondAll = 1 << 55
)

func nodeOf(shortfall int64, level int) int64 { return int64(level)<<56 | shortfall>>(8*level) }

type tallyKey struct {
	board string
	node  int64
}

// tallies holds one transaction's changes, most of which cancel out or add up in the upper levels.
type tallies map[tallyKey]int64

func (changes tallies) add(board string, shortfall, players int64) {
	for level := range levels {
		changes[tallyKey{board, nodeOf(shortfall, level)}] += players
	}
}

func (changes tallies) save(t tx) error {
	for key, change := range changes {
		if change == 0 {
			continue
		}
		var players int64
		err := t.row(`
			INSERT INTO tallies (board, node, players) VALUES ($1, $2, $3)
			ON CONFLICT (board, node) DO UPDATE SET players = tallies.players + excluded.players RETURNING players`,
			key.board, key.node, change).Scan(&players)
		if err == nil && players == 0 {
			_, err = t.exec(`DELETE FROM tallies WHERE board = $1 AND node = $2`, key.board, key.node)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var sumOfSiblings = func() string {
	ranges := make([]string, levels)
	for level := range ranges {
		ranges[level] = fmt.Sprintf(`SELECT players FROM tallies WHERE board = $1 AND node >= $%d AND node < $%d`, 2*level+2, 2*level+3)
	}
	return `SELECT CAST(COALESCE(SUM(players), 0) AS BIGINT) FROM (` + strings.Join(ranges, ` UNION ALL `) + `) AS siblings`
}()

// countAhead returns how many players on a board have a smaller shortfall.
func countAhead(t tx, board string, shortfall int64) (players int64, err error) {
	args := []any{board}
	for level := range levels {
		node := nodeOf(shortfall, level)
		args = append(args, node&^0xff, node)
	}
	err = t.row(sumOfSiblings, args...).Scan(&players)
	return players, err
}
