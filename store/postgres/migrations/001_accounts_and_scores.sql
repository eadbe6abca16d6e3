-- +goose Up
-- Times are milliseconds since 1970. A released migration never changes: add another, for both databases.
CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE accounts (
    id            TEXT COLLATE "C" PRIMARY KEY,
    name          TEXT NOT NULL,
    login         TEXT COLLATE "C" UNIQUE, -- null for a guest
    password_hash TEXT NOT NULL,
    created_at    BIGINT NOT NULL
);

CREATE TABLE sessions (
    digest     TEXT COLLATE "C" PRIMARY KEY,
    account_id TEXT COLLATE "C" NOT NULL REFERENCES accounts ON DELETE CASCADE,
    used_at    BIGINT NOT NULL
);
CREATE INDEX sessions_by_account ON sessions (account_id);

CREATE TABLE results (
    id      TEXT COLLATE "C" PRIMARY KEY,
    game    TEXT NOT NULL,
    players BIGINT NOT NULL
);

CREATE TABLE entries (
    account_id TEXT COLLATE "C" NOT NULL REFERENCES accounts ON DELETE CASCADE,
    ended_at   BIGINT NOT NULL,
    result_id  TEXT COLLATE "C" NOT NULL REFERENCES results,
    score      BIGINT NOT NULL,
    place      BIGINT NOT NULL,
    outcome    TEXT NOT NULL,
    PRIMARY KEY (account_id, ended_at, result_id)
);

CREATE TABLE scores (
    account_id TEXT COLLATE "C" NOT NULL REFERENCES accounts ON DELETE CASCADE,
    board      TEXT COLLATE "C" NOT NULL,
    shortfall  BIGINT NOT NULL, -- 2^53 - 1 - score, so that the whole index ascends
    reached_at BIGINT NOT NULL,
    PRIMARY KEY (account_id, board)
);
CREATE INDEX scores_in_order ON scores (board, shortfall, reached_at, account_id);

CREATE TABLE tallies (
    board   TEXT COLLATE "C" NOT NULL,
    node    BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (board, node)
);

CREATE TABLE progress (
    account_id TEXT COLLATE "C" NOT NULL REFERENCES accounts ON DELETE CASCADE,
    game       TEXT NOT NULL,
    document   TEXT NOT NULL,
    PRIMARY KEY (account_id, game)
);
