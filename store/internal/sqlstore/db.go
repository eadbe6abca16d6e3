// Package sqlstore implements store.Store once, in the SQL that SQLite and PostgreSQL share.
package sqlstore

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"github.com/tickwire/tickwire/store"
)

// A DB is a database, with the little that differs between the two.
type DB struct {
	Reader, Writer *sql.DB
	// LimitStalls frees a transaction's locks if its server stalls, and LockScores makes it the only
	// one that changes scores. Both are statements, or empty if writers take turns anyway.
	LimitStalls, LockScores string
	IsDuplicate             func(error) bool
}

// Migrate runs what is new in the folder "migrations".
func (db *DB) Migrate(ctx context.Context, dialect goose.Dialect, files fs.FS, options ...goose.ProviderOption) error {
	migrations, err := fs.Sub(files, "migrations")
	if err != nil {
		return err
	}
	options = append(options, goose.WithTableName("tickwire_migrations"), goose.WithDisableGlobalRegistry(true))
	provider, err := goose.NewProvider(dialect, db.Writer, migrations, options...)
	if err != nil {
		return err
	}
	found, err := provider.GetDBVersion(ctx)
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	if known := sources[len(sources)-1].Version; found > known {
		return fmt.Errorf("%w (its version is %d, and this one knows %d): run that release, or restore a backup", store.ErrTooNew, found, known)
	}
	_, err = provider.Up(ctx)
	return err
}

// Close implements store.Store. The writer goes last, and so folds SQLite's log into its file.
func (db *DB) Close() error { return errors.Join(db.Reader.Close(), db.Writer.Close()) }

// Secret implements store.Store.
func (db *DB) Secret(ctx context.Context) (secret string, err error) {
	err = db.write(ctx, func(t tx) error {
		if _, err := t.exec(`INSERT INTO secrets (name, value) VALUES ('tickets', $1) ON CONFLICT DO NOTHING`, rand.Text()); err != nil {
			return err
		}
		return t.row(`SELECT value FROM secrets WHERE name = 'tickets'`).Scan(&secret)
	})
	return secret, err
}

// A tx is a transaction with the context that it lives in.
type tx struct {
	ctx context.Context
	sql *sql.Tx
}

func transact(ctx context.Context, db *sql.DB, options *sql.TxOptions, work func(tx) error) error {
	begun, err := db.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer func() { _ = begun.Rollback() }() // does nothing after a commit
	if err := work(tx{ctx, begun}); err != nil {
		return err
	}
	return begun.Commit()
}

// read sees the database as it stood at one instant.
func (db *DB) read(ctx context.Context, work func(tx) error) error {
	return transact(ctx, db.Reader, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}, work)
}

func (db *DB) write(ctx context.Context, work func(tx) error) error {
	return transact(ctx, db.Writer, nil, func(t tx) error {
		if err := t.execIfAny(db.LimitStalls); err != nil {
			return err
		}
		return work(t)
	})
}

// writeScores is write for whatever changes scores or removes accounts. It keeps the tallies in step.
func (db *DB) writeScores(ctx context.Context, work func(tx, tallies) error) error {
	return db.write(ctx, func(t tx) error {
		if err := t.execIfAny(db.LockScores); err != nil {
			return err
		}
		changes := tallies{}
		if err := work(t, changes); err != nil {
			return err
		}
		return changes.save(t)
	})
}

// exec reports whether the statement changed a row.
func (t tx) exec(statement string, args ...any) (changed bool, err error) {
	result, err := t.sql.ExecContext(t.ctx, statement, args...)
	if err != nil {
		return false, err
	}
	count, err := result.RowsAffected()
	return count > 0, err
}

func (t tx) execIfAny(statement string) (err error) {
	if statement != "" {
		_, err = t.exec(statement)
	}
	return err
}

func (t tx) row(query string, args ...any) *sql.Row {
	return t.sql.QueryRowContext(t.ctx, query, args...)
}

// collect returns a query's rows. columns says where in a T each column goes.
func collect[T any](t tx, columns func(*T) []any, query string, args ...any) (all []T, err error) {
	rows, err := t.sql.QueryContext(t.ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var item T
		if err := rows.Scan(columns(&item)...); err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, rows.Err()
}

func notFound(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return store.ErrNotFound
	}
	return err
}
