// Package store says what outlasts a room: accounts, results, leaderboards, progress and replays.
//
// Packages sqlite and postgres implement [Store], and pass the same tests. Several servers may share
// one database.
package store

import (
	"context"
	"errors"
	"time"
)

// The errors that are answers. Any other means that the database failed, and the call may be repeated.
var (
	ErrNotFound  = errors.New("store: not found")
	ErrTaken     = errors.New("store: another account has that login")
	ErrBadCursor = errors.New("store: that cursor is not from a page")
	ErrPrivate   = errors.New("store: that replay is only for its players")
	ErrTooNew    = errors.New("store: the database was written by a newer release of Tickwire")
)

// SessionLife is how long a session lasts after its last use, give or take a day.
const SessionLife = 180 * 24 * time.Hour

// A Store is safe for concurrent use. Each write is whole or not at all, and on disk when it returns.
type Store interface {
	// CreateAccount adds an account, or returns ErrTaken.
	CreateAccount(ctx context.Context, account Account, now time.Time) error
	// UpdateAccount replaces an account, and closes its sessions if the login or the password changed.
	// It returns ErrTaken, or ErrNotFound if either of those is no longer as in old.
	UpdateAccount(ctx context.Context, old, updated Account) error
	// DeleteAccount removes an account and all that is stored about it.
	DeleteAccount(ctx context.Context, id string) error
	// AccountByLogin finds an account, or returns ErrNotFound.
	AccountByLogin(ctx context.Context, login string) (Account, error)

	// OpenSession returns ErrNotFound if the account's login or password has changed since it was read.
	OpenSession(ctx context.Context, digest string, account Account, now time.Time) error
	// UseSession prolongs a session and returns its account, or returns ErrNotFound.
	UseSession(ctx context.Context, digest string, now time.Time) (Account, error)
	CloseSession(ctx context.Context, digest string) error

	// Record stores results and ranks them. It passes over a result that is void or whose id it has
	// seen, and an entry whose account is gone. An account that is twice in a result counts once, with its best score.
	Record(ctx context.Context, results []Result) error
	History(ctx context.Context, query HistoryQuery) (HistoryPage, error)
	Leaderboard(ctx context.Context, query BoardQuery) (BoardPage, error)

	// SaveProgress replaces documents. It passes over one that is void, that is older than the one
	// stored, or whose account is gone.
	SaveProgress(ctx context.Context, documents []Progress) error
	// LoadProgress returns a document, or ErrNotFound.
	LoadProgress(ctx context.Context, account, game string) ([]byte, error)

	// SaveFootage stores footage in order, and may be repeated. It removes the takes that were written
	// to longest ago until the rest fit in quota bytes of disk.
	SaveFootage(ctx context.Context, footage []Footage, quota int64) error
	// OpenReplay returns a replay and its clips, in order, as an account may see them. It returns
	// ErrPrivate, or ErrNotFound unless the replay's result is in somebody's history.
	OpenReplay(ctx context.Context, game, id, account string) (Replay, []Clip, error)
	// ReadClip returns a take's head and a clip's segments, or ErrNotFound.
	ReadClip(ctx context.Context, clip Clip) (head []byte, segments [][]byte, err error)

	// Secret returns random text that was drawn once for this database. Its servers sign tickets with it.
	Secret(ctx context.Context) (string, error)
	// Prune removes the sessions that have lapsed, guests who have neither a session nor a result, and
	// footage that nobody can watch.
	Prune(ctx context.Context, now time.Time) error
	Close() error
}

// An Account is one person, as far as the server can tell.
type Account struct {
	ID   string
	Name string
	// Login is the unique key that finds the account again. It is empty for a guest.
	Login        string
	PasswordHash string
}

// Progress is one account's document for one game.
type Progress struct {
	Account, Game string
	JSON          []byte
	At            time.Time // when the rules set it
	Unless        string    // as in a Result
}
