-- +goose Up
-- The levels that players have published.
CREATE TABLE published (
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name_key  TEXT NOT NULL, -- the last part of the name, in small letters
    folder    TEXT NOT NULL, -- by/PLAYER/
    name      TEXT NOT NULL, -- the last part of the name
    state     TEXT NOT NULL, -- waiting, approved or rejected
    hash      TEXT NOT NULL,
    size      BIGINT NOT NULL, -- the bytes that were sent
    footprint BIGINT NOT NULL, -- the bytes of form and source, and a charge for solving it
    updated   BIGINT NOT NULL,
    form      TEXT NOT NULL, -- as in levels
    source    TEXT NOT NULL, -- the file, as UTF-8
    PRIMARY KEY (player_id, name_key)
);

-- The version of a level that each teacher last looked at. A row outlasts its level for
-- a time, so that deleting one and publishing another does not hide the change.
CREATE TABLE published_looks (
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name_key   TEXT NOT NULL,
    teacher_id TEXT NOT NULL,
    hash       TEXT NOT NULL,
    deleted    BIGINT, -- when the level was last deleted
    PRIMARY KEY (player_id, name_key, teacher_id)
);

-- The version of a published level that is assigned. It is empty for any other level.
ALTER TABLE assignments ADD COLUMN level_hash TEXT NOT NULL DEFAULT '';
CREATE INDEX attempts_on_level ON attempt_counts (player_id, level_hash);
