-- +goose Up
-- The column "level" stays the key of an assignment within its class. For a named assignment it
-- holds "task:" and the name in small letters, and task_level holds the level.
ALTER TABLE assignments ADD COLUMN task TEXT NOT NULL DEFAULT '';
ALTER TABLE assignments ADD COLUMN task_level TEXT NOT NULL DEFAULT '';
ALTER TABLE assignments ADD COLUMN instructions TEXT NOT NULL DEFAULT '';
ALTER TABLE assignments ADD COLUMN opens BIGINT;
ALTER TABLE assignments ADD COLUMN hundredths BIGINT NOT NULL DEFAULT 1000; -- its points, times 100
ALTER TABLE assignments ADD COLUMN late_percent BIGINT NOT NULL DEFAULT 100;
ALTER TABLE assignments ADD COLUMN within_percent BIGINT;
ALTER TABLE assignments ADD COLUMN fog BOOLEAN NOT NULL DEFAULT FALSE;
-- A withdrawn assignment keeps its secret, extensions and overrides, in case it is set again.
ALTER TABLE assignments ADD COLUMN withdrawn BOOLEAN NOT NULL DEFAULT FALSE;

-- What a teacher has said about one student's mark.
CREATE TABLE overrides (
    class_id   TEXT NOT NULL,
    level      TEXT NOT NULL, -- as in assignments
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    hundredths BIGINT, -- the points, times 100; NULL leaves the computed mark
    excused    BOOLEAN NOT NULL,
    comment    TEXT NOT NULL,
    PRIMARY KEY (class_id, level, player_id),
    FOREIGN KEY (class_id, level) REFERENCES assignments (class_id, level) ON DELETE CASCADE
);
CREATE INDEX overrides_of_player ON overrides (player_id);

-- With these, marking neither solves a level nor reads a journal. Older games have 0 and ''.
ALTER TABLE games ADD COLUMN shortest BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN route TEXT NOT NULL DEFAULT ''; -- a hash of a win's actions
-- The playing time before a win's first action. Older games have 0.
ALTER TABLE games ADD COLUMN wait_millis BIGINT NOT NULL DEFAULT 0;
CREATE INDEX attempts_by_start ON games (player_id, level_name, bot, started, id) WHERE NOT unranked AND NOT as_guest;
