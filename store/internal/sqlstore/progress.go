package sqlstore

import (
	"context"
	"time"

	"github.com/tickwire/tickwire/store"
)

// clockSlack is how far ahead another server's clock may be.
const clockSlack = time.Second

// SaveProgress implements store.Store.
func (db *DB) SaveProgress(ctx context.Context, documents []store.Progress) error {
	return db.write(ctx, func(t tx) error {
		for _, p := range documents {
			// A time in the future is from a wrong clock, and must not hold back every later save.
			_, err := t.exec(`
				INSERT INTO progress (account_id, game, document, saved_at) SELECT id, $2, $3, $4 FROM accounts
				WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM results WHERE id = $5)
				ON CONFLICT (account_id, game) DO UPDATE SET document = excluded.document, saved_at = excluded.saved_at
				WHERE progress.saved_at <= excluded.saved_at OR progress.saved_at > $6`,
				p.Account, p.Game, string(p.JSON), max(p.At.UnixMilli(), 0), p.Unless, time.Now().Add(clockSlack).UnixMilli())
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// LoadProgress implements store.Store.
func (db *DB) LoadProgress(ctx context.Context, account, game string) (document []byte, err error) {
	err = db.Reader.QueryRowContext(ctx, `SELECT document FROM progress WHERE account_id = $1 AND game = $2`, account, game).Scan(&document)
	return document, notFound(err)
}
