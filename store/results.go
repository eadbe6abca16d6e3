package store

import "time"

// MaxScore bounds scores and totals on both sides of zero, so that JavaScript reads them exactly.
const MaxScore = 1<<53 - 1

// A Ranking says which score stands for an account on a leaderboard.
type Ranking string

// The rankings.
const (
	Best  Ranking = "best"
	Total Ranking = "total"
)

// A Result is one match, round or run. Times are kept to the millisecond.
type Result struct {
	ID, Game string
	Ranking  Ranking
	At       time.Time
	Players  int // with bots, and those who have no account
	Entries  []Entry
	// Unless, if set, is the id of another result. Once that is stored, this one is void.
	Unless string `json:",omitempty"`
}

// An Entry is one account's part in a result.
type Entry struct {
	Account string
	Score   int64
	Place   int    // from 1
	Outcome string // "victory", "draw" or "defeat"; empty for a run of one's own
}

// A HistoryQuery asks for an account's results, newest first.
type HistoryQuery struct {
	Account string
	Game    string // empty for all
	After   string // the Next of an earlier page
	Limit   int    // at least 1
}

// A HistoryPage is part of an account's history.
type HistoryPage struct {
	Results []Played
	Next    string // empty on the last page
}

// Played is a result as one account saw it.
type Played struct {
	ID, Game string
	At       time.Time
	Players  int
	Replay   bool // it has one that opens now
	Entry
}

// A Board names one leaderboard.
type Board struct {
	Game    string
	Ranking Ranking
	// Week is any time in the week, which begins on Monday at 00:00 UTC. Zero means all time.
	Week time.Time
}

// A BoardQuery asks for the top of a board, unless it has one of After, Before and Around.
type BoardQuery struct {
	Board
	After  string // the Next of an earlier page
	Before string // the Previous of an earlier page
	Around string // an account to have in the middle; the top, if it is not on the board
	Limit  int    // at least 1
}

// A BoardPage is part of a board, as it stood at one instant.
type BoardPage struct {
	Rows           []BoardRow
	Players        int64  // on the whole board
	Previous, Next string // empty at the ends
}

// A BoardRow is one account's place. Equal scores share a rank, and the earlier one is listed first.
type BoardRow struct {
	Rank, Score   int64
	Account, Name string
	Guest         bool
}
