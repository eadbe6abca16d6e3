package sqlstore

import (
	"context"

	"github.com/tickwire/tickwire/store"
)

// SaveProgress implements store.Store.
func (db *DB) SaveProgress(ctx context.Context, documents []store.Progress) error {
	return db.write(ctx, func(t tx) error {
		for _, p := range documents {
			_, err := t.exec(`
				INSERT INTO progress (account_id, game, document) SELECT id, $2, $3 FROM accounts WHERE id = $1
				ON CONFLICT (account_id, game) DO UPDATE SET document = excluded.document`, p.Account, p.Game, string(p.JSON))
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
