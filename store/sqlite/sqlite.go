// Package sqlite keeps a [store.Store] in one file, with no set-up and no C compiler.
package sqlite

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/tickwire/tickwire/store"
	"github.com/tickwire/tickwire/store/internal/sqlstore"
)

//go:embed migrations
var migrations embed.FS

const readers = 4

// Open opens a database and brings its tables up to date. If there is none, it makes one that only
// this user can read. It leaves one from a newer release untouched, and returns [store.ErrTooNew].
func Open(ctx context.Context, path string) (store.Store, error) {
	address, err := prepareFile(path)
	if err != nil {
		return nil, err
	}
	unlock, err := lock(ctx, path+"-lock")
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, err)
	}
	defer unlock()
	// Both fail only for a driver that is not linked in.
	writer, _ := sql.Open("sqlite", address+"&_txlock=immediate&_pragma=foreign_keys(1)&_pragma=synchronous(FULL)&_pragma=secure_delete(FAST)")
	reader, _ := sql.Open("sqlite", address+"&_pragma=query_only(1)")
	writer.SetMaxOpenConns(1) // writers queue here, where a context can end the wait
	reader.SetMaxOpenConns(readers)
	reader.SetMaxIdleConns(readers)
	db := &sqlstore.DB{Reader: reader, Writer: writer, IsDuplicate: isDuplicate}
	if err = db.Migrate(ctx, goose.DialectSQLite3, migrations); err == nil {
		_, err = writer.ExecContext(ctx, "PRAGMA journal_mode = WAL")
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("opening %s: %w", path, err), db.Close())
	}
	return db, nil
}

// lock has servers that start at once migrate in turn. An empty database is a file lock that works on
// every system, and that a crash releases.
func lock(ctx context.Context, path string) (unlock func(), err error) {
	address, err := prepareFile(path)
	if err != nil {
		return nil, err
	}
	db, _ := sql.Open("sqlite", address+"&_txlock=immediate&_pragma=journal_mode(OFF)") // the driver is linked in
	for {
		if held, err := db.BeginTx(ctx, nil); err == nil {
			return func() { _, _ = held.Rollback(), db.Close() }, nil // nothing was written
		} else if !hasCode(err, codes.SQLITE_BUSY) {
			return nil, errors.Join(err, db.Close())
		}
	}
}

// prepareFile makes a missing file itself, since SQLite would let everyone read it.
func prepareFile(path string) (address string, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = file.Close()
	} else if errors.Is(err, os.ErrExist) {
		err = nil
	}
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: path, RawQuery: "_pragma=busy_timeout(5000)"}).String(), err
}

func isDuplicate(err error) bool { return hasCode(err, codes.SQLITE_CONSTRAINT_UNIQUE) }

func hasCode(err error, code int) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && failure.Code() == code
}
