-- +goose Up
CREATE TABLE takes (
    id         TEXT PRIMARY KEY,
    recording  TEXT NOT NULL,
    follows    TEXT NOT NULL,
    generation INTEGER NOT NULL,
    first_tick INTEGER NOT NULL,
    last_tick  INTEGER NOT NULL,
    finished   INTEGER NOT NULL,
    size       INTEGER NOT NULL, -- in a file
    cost       INTEGER NOT NULL, -- on disk, with all that belongs to it
    turn       INTEGER NOT NULL, -- of its last write
    written_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX takes_by_recording ON takes (recording);
CREATE INDEX takes_by_age ON takes (turn);

CREATE TABLE segments (
    take_id    TEXT NOT NULL REFERENCES takes ON DELETE CASCADE,
    first_tick INTEGER NOT NULL, -- -1 for the take's head
    last_tick  INTEGER NOT NULL,
    data       BLOB NOT NULL,
    PRIMARY KEY (take_id, first_tick)
) STRICT;

CREATE TABLE replays (
    id         TEXT PRIMARY KEY, -- of a result, which may come later or never
    take_id    TEXT NOT NULL REFERENCES takes ON DELETE CASCADE, -- its last
    recording  TEXT NOT NULL,
    generation INTEGER NOT NULL,
    first_tick INTEGER NOT NULL,
    last_tick  INTEGER NOT NULL,
    seat       INTEGER NOT NULL,
    sealed     INTEGER NOT NULL,
    private    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX replays_by_take ON replays (take_id);
CREATE INDEX replays_by_recording ON replays (recording, last_tick);
CREATE INDEX entries_by_result ON entries (result_id);

-- One row, which whoever changes the tables above locks first.
CREATE TABLE replay_usage (
    cost  INTEGER NOT NULL,
    turns INTEGER NOT NULL
) STRICT;
INSERT INTO replay_usage (cost, turns) VALUES (0, 0);
