// Package postgres keeps a [store.Store] in PostgreSQL, where several servers can share it.
package postgres

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"github.com/tickwire/tickwire/store"
	"github.com/tickwire/tickwire/store/internal/sqlstore"
)

//go:embed migrations
var migrations embed.FS

const (
	connections = 4 // for reading, and as many for writing
	limitStalls = `SET LOCAL idle_in_transaction_session_timeout = '10s'`
	lockScores  = `SELECT pg_advisory_xact_lock(hashtext('tickwire scores'))`
)

// Open connects to a URL such as postgres://user:password@host/database, and brings the tables up to
// date. It leaves a database from a newer release untouched, and returns [store.ErrTooNew].
func Open(ctx context.Context, url string) (store.Store, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil { // which may quote the password
		return nil, errors.New("the database's URL cannot be used; write it like postgres://user:password@host/database, and check its options")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 10*time.Second)
	oneAtATime, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
	if err != nil {
		return nil, err
	}
	db := &sqlstore.DB{Reader: stdlib.OpenDB(*config), Writer: stdlib.OpenDB(*config), LimitStalls: limitStalls, LockScores: lockScores, IsDuplicate: isDuplicate}
	db.Reader.SetMaxOpenConns(connections)
	db.Reader.SetMaxIdleConns(connections)
	db.Writer.SetMaxOpenConns(connections)
	db.Writer.SetMaxIdleConns(connections)
	if err := db.Migrate(ctx, goose.DialectPostgres, migrations, goose.WithSessionLocker(oneAtATime)); err != nil {
		return nil, errors.Join(fmt.Errorf("opening PostgreSQL: %w", err), db.Close())
	}
	return db, nil
}

func isDuplicate(err error) bool {
	const uniqueViolation = "23505"
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && failure.Code == uniqueViolation
}
