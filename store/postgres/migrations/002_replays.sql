-- +goose Up
CREATE TABLE takes (
    id         TEXT COLLATE "C" PRIMARY KEY,
    recording  TEXT COLLATE "C" NOT NULL,
    follows    TEXT NOT NULL,
    generation BIGINT NOT NULL,
    first_tick BIGINT NOT NULL,
    last_tick  BIGINT NOT NULL,
    finished   BIGINT NOT NULL,
    size       BIGINT NOT NULL, -- in a file
    cost       BIGINT NOT NULL, -- on disk, with all that belongs to it
    turn       BIGINT NOT NULL, -- of its last write
    written_at BIGINT NOT NULL
);
CREATE INDEX takes_by_recording ON takes (recording);
CREATE INDEX takes_by_age ON takes (turn);

CREATE TABLE segments (
    take_id    TEXT COLLATE "C" NOT NULL REFERENCES takes ON DELETE CASCADE,
    first_tick BIGINT NOT NULL, -- -1 for the take's head
    last_tick  BIGINT NOT NULL,
    data       BYTEA NOT NULL,
    PRIMARY KEY (take_id, first_tick)
);

CREATE TABLE replays (
    id         TEXT COLLATE "C" PRIMARY KEY, -- of a result, which may come later or never
    take_id    TEXT COLLATE "C" NOT NULL REFERENCES takes ON DELETE CASCADE, -- its last
    recording  TEXT COLLATE "C" NOT NULL,
    generation BIGINT NOT NULL,
    first_tick BIGINT NOT NULL,
    last_tick  BIGINT NOT NULL,
    seat       BIGINT NOT NULL,
    sealed     BIGINT NOT NULL,
    private    BIGINT NOT NULL
);
CREATE INDEX replays_by_take ON replays (take_id);
CREATE INDEX replays_by_recording ON replays (recording, last_tick);
CREATE INDEX entries_by_result ON entries (result_id);

-- One row, which whoever changes the tables above locks first.
CREATE TABLE replay_usage (
    cost  BIGINT NOT NULL,
    turns BIGINT NOT NULL
);
INSERT INTO replay_usage (cost, turns) VALUES (0, 0);
