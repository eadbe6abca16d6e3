-- +goose Up
-- Times are milliseconds since 1970. A released migration never changes: add another, for both databases.
CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE accounts (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    login         TEXT UNIQUE, -- null for a guest
    password_hash TEXT NOT NULL,
    created_at    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE sessions (
    digest     TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    used_at    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_by_account ON sessions (account_id);

CREATE TABLE results (
    id      TEXT PRIMARY KEY,
    game    TEXT NOT NULL,
    players INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE entries (
    account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    ended_at   INTEGER NOT NULL,
    result_id  TEXT NOT NULL REFERENCES results,
    score      INTEGER NOT NULL,
    place      INTEGER NOT NULL,
    outcome    TEXT NOT NULL,
    PRIMARY KEY (account_id, ended_at, result_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE scores (
    account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    board      TEXT NOT NULL,
    shortfall  INTEGER NOT NULL, -- 2^53 - 1 - score, so that the whole index ascends
    reached_at INTEGER NOT NULL,
    PRIMARY KEY (account_id, board)
) STRICT, WITHOUT ROWID;
CREATE INDEX scores_in_order ON scores (board, shortfall, reached_at, account_id);

CREATE TABLE tallies (
    board   TEXT NOT NULL,
    node    INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (board, node)
) STRICT, WITHOUT ROWID;

CREATE TABLE progress (
    account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    game       TEXT NOT NULL,
    document   TEXT NOT NULL,
    PRIMARY KEY (account_id, game)
) STRICT;
