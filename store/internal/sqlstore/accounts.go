package sqlstore

import (
	"context"
	"time"

	"github.com/tickwire/tickwire/store"
)

const (
	accountColumns = `id, name, COALESCE(login, ''), password_hash`
	unchanged      = `id = $1 AND COALESCE(login, '') = $2 AND password_hash = $3`
	day            = 24 * time.Hour
)

func (db *DB) taken(err error) error {
	if db.IsDuplicate(err) {
		return store.ErrTaken
	}
	return err
}

// CreateAccount implements store.Store.
func (db *DB) CreateAccount(ctx context.Context, a store.Account, now time.Time) error {
	_, err := db.Writer.ExecContext(ctx, `
		INSERT INTO accounts (id, name, login, password_hash, created_at) VALUES ($1, $2, NULLIF($3, ''), $4, $5)`,
		a.ID, a.Name, a.Login, a.PasswordHash, now.UnixMilli())
	return db.taken(err)
}

// UpdateAccount implements store.Store.
func (db *DB) UpdateAccount(ctx context.Context, old, updated store.Account) error {
	return db.taken(db.write(ctx, func(t tx) error {
		found, err := t.exec(`UPDATE accounts SET name = $4, login = NULLIF($5, ''), password_hash = $6 WHERE `+unchanged,
			old.ID, old.Login, old.PasswordHash, updated.Name, updated.Login, updated.PasswordHash)
		switch {
		case err != nil:
		case !found:
			err = store.ErrNotFound
		case updated.Login != old.Login || updated.PasswordHash != old.PasswordHash:
			_, err = t.exec(`DELETE FROM sessions WHERE account_id = $1`, old.ID)
		}
		return err
	}))
}

// DeleteAccount implements store.Store.
func (db *DB) DeleteAccount(ctx context.Context, id string) error {
	type score struct {
		board     string
		shortfall int64
	}
	return db.writeScores(ctx, func(t tx, changes tallies) error {
		scores, err := collect(t, func(s *score) []any { return []any{&s.board, &s.shortfall} },
			`SELECT board, shortfall FROM scores WHERE account_id = $1`, id)
		if err != nil {
			return err
		}
		for _, s := range scores {
			changes.add(s.board, s.shortfall, -1)
		}
		if err := removeOwnReplays(t, id); err != nil {
			return err
		}
		_, err = t.exec(`DELETE FROM accounts WHERE id = $1`, id)
		return err
	})
}

// AccountByLogin implements store.Store.
func (db *DB) AccountByLogin(ctx context.Context, login string) (a store.Account, err error) {
	err = db.Reader.QueryRowContext(ctx, `SELECT `+accountColumns+` FROM accounts WHERE login = $1`, login).
		Scan(&a.ID, &a.Name, &a.Login, &a.PasswordHash)
	return a, notFound(err)
}

// OpenSession implements store.Store.
func (db *DB) OpenSession(ctx context.Context, digest string, a store.Account, now time.Time) error {
	return db.write(ctx, func(t tx) error {
		// The update locks the row, so a change of password comes wholly before or wholly after.
		found, err := t.exec(`UPDATE accounts SET name = name WHERE `+unchanged, a.ID, a.Login, a.PasswordHash)
		if err != nil {
			return err
		} else if !found {
			return store.ErrNotFound
		}
		_, err = t.exec(`INSERT INTO sessions (digest, account_id, used_at) VALUES ($1, $2, $3)`, digest, a.ID, now.UnixMilli())
		return err
	})
}

// UseSession implements store.Store.
func (db *DB) UseSession(ctx context.Context, digest string, now time.Time) (a store.Account, err error) {
	var usedAt int64
	err = db.Reader.QueryRowContext(ctx, `
		SELECT `+accountColumns+`, used_at FROM sessions JOIN accounts ON id = account_id WHERE digest = $1 AND used_at > $2`,
		digest, now.Add(-store.SessionLife).UnixMilli()).Scan(&a.ID, &a.Name, &a.Login, &a.PasswordHash, &usedAt)
	if err == nil && now.Sub(time.UnixMilli(usedAt)) > day {
		_, err = db.Writer.ExecContext(ctx, `UPDATE sessions SET used_at = $2 WHERE digest = $1`, digest, now.UnixMilli())
	}
	return a, notFound(err)
}

// CloseSession implements store.Store.
func (db *DB) CloseSession(ctx context.Context, digest string) error {
	_, err := db.Writer.ExecContext(ctx, `DELETE FROM sessions WHERE digest = $1`, digest)
	return err
}

// Prune implements store.Store.
func (db *DB) Prune(ctx context.Context, now time.Time) error {
	return db.writeScores(ctx, func(t tx, _ tallies) error {
		if _, err := t.exec(`DELETE FROM sessions WHERE used_at <= $1`, now.Add(-store.SessionLife).UnixMilli()); err != nil {
			return err
		}
		if err := pruneFootage(t, now); err != nil {
			return err
		}
		// A new guest may be just about to get a session.
		_, err := t.exec(`
			DELETE FROM accounts WHERE login IS NULL AND created_at < $1
			AND NOT EXISTS (SELECT 1 FROM sessions WHERE account_id = accounts.id)
			AND NOT EXISTS (SELECT 1 FROM scores WHERE account_id = accounts.id)`, now.Add(-day).UnixMilli())
		return err
	})
}
