BEGIN TRANSACTION;
CREATE TABLE accounts (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    login         TEXT UNIQUE, -- null for a guest
    password_hash TEXT NOT NULL,
    created_at    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "accounts" VALUES('A','Ada','ada','hash',1798416000000);
INSERT INTO "accounts" VALUES('B','Guest 10000',NULL,'',1798416000000);
CREATE TABLE entries (
    account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    ended_at   INTEGER NOT NULL,
    result_id  TEXT NOT NULL REFERENCES results,
    score      INTEGER NOT NULL,
    place      INTEGER NOT NULL,
    outcome    TEXT NOT NULL,
    PRIMARY KEY (account_id, ended_at, result_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "entries" VALUES('A',1798416000000,'1',300,1,'victory');
INSERT INTO "entries" VALUES('B',1798416000000,'1',-5,2,'defeat');
CREATE TABLE progress (
    account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    game       TEXT NOT NULL,
    document   TEXT NOT NULL,
    PRIMARY KEY (account_id, game)
) STRICT;
INSERT INTO "progress" VALUES('A','g','{"Level":3}');
CREATE TABLE results (
    id      TEXT PRIMARY KEY,
    game    TEXT NOT NULL,
    players INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "results" VALUES('1','g',2);
CREATE TABLE scores (
    account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    board      TEXT NOT NULL,
    shortfall  INTEGER NOT NULL, -- 2^53 - 1 - score, so that the whole index ascends
    reached_at INTEGER NOT NULL,
    PRIMARY KEY (account_id, board)
) STRICT, WITHOUT ROWID;
INSERT INTO "scores" VALUES('A','g/total/2026-W53',9007199254740691,1798416000000);
INSERT INTO "scores" VALUES('B','g/total/2026-W53',9007199254740996,1798416000000);
INSERT INTO "scores" VALUES('A','g/total/all',9007199254740691,1798416000000);
INSERT INTO "scores" VALUES('B','g/total/all',9007199254740996,1798416000000);
CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE sessions (
    digest     TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    used_at    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "sessions" VALUES('digest','A',1798416000000);
CREATE TABLE tallies (
    board   TEXT NOT NULL,
    node    INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (board, node)
) STRICT, WITHOUT ROWID;
INSERT INTO "tallies" VALUES('g/total/2026-W53',9007199254740691,1);
INSERT INTO "tallies" VALUES('g/total/2026-W53',9007199254740996,1);
INSERT INTO "tallies" VALUES('g/total/2026-W53',72092778410016766,1);
INSERT INTO "tallies" VALUES('g/total/2026-W53',72092778410016768,1);
INSERT INTO "tallies" VALUES('g/total/2026-W53',144115325514809343,1);
INSERT INTO "tallies" VALUES('g/total/2026-W53',144115325514809344,1);
INSERT INTO "tallies" VALUES('g/total/2026-W53',216172782650654719,1);
INSERT INTO "tallies" VALUES('g/total/2026-W53',216172782650654720,1);
INSERT INTO "tallies" VALUES('g/total/2026-W53',288230376153808895,1);
INSERT INTO "tallies" VALUES('g/total/2026-W53',288230376153808896,1);
INSERT INTO "tallies" VALUES('g/total/2026-W53',360287970189647871,1);
INSERT INTO "tallies" VALUES('g/total/2026-W53',360287970189647872,1);
INSERT INTO "tallies" VALUES('g/total/2026-W53',432345564227567647,1);
INSERT INTO "tallies" VALUES('g/total/2026-W53',432345564227567648,1);
INSERT INTO "tallies" VALUES('g/total/all',9007199254740691,1);
INSERT INTO "tallies" VALUES('g/total/all',9007199254740996,1);
INSERT INTO "tallies" VALUES('g/total/all',72092778410016766,1);
INSERT INTO "tallies" VALUES('g/total/all',72092778410016768,1);
INSERT INTO "tallies" VALUES('g/total/all',144115325514809343,1);
INSERT INTO "tallies" VALUES('g/total/all',144115325514809344,1);
INSERT INTO "tallies" VALUES('g/total/all',216172782650654719,1);
INSERT INTO "tallies" VALUES('g/total/all',216172782650654720,1);
INSERT INTO "tallies" VALUES('g/total/all',288230376153808895,1);
INSERT INTO "tallies" VALUES('g/total/all',288230376153808896,1);
INSERT INTO "tallies" VALUES('g/total/all',360287970189647871,1);
INSERT INTO "tallies" VALUES('g/total/all',360287970189647872,1);
INSERT INTO "tallies" VALUES('g/total/all',432345564227567647,1);
INSERT INTO "tallies" VALUES('g/total/all',432345564227567648,1);
CREATE TABLE tickwire_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "tickwire_migrations" VALUES(1,0,1,'2027-01-02 15:50:13');
INSERT INTO "tickwire_migrations" VALUES(2,1,1,'2027-01-02 15:50:13');
CREATE INDEX sessions_by_account ON sessions (account_id);
CREATE INDEX scores_in_order ON scores (board, shortfall, reached_at, account_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tickwire_migrations',2);
COMMIT;
