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
    footprint BIGINT NOT NULL, -- the bytes of form and source
    updated   BIGINT NOT NULL,
    form      TEXT NOT NULL, -- as in levels
    source    TEXT NOT NULL, -- the file, as UTF-8
    PRIMARY KEY (player_id, name_key)
);

-- The version of a level that each teacher last looked at, until they approve or reject it. A
-- row outlasts its level, so that deleting one and publishing another does not hide the change.
CREATE TABLE published_looks (
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name_key   TEXT NOT NULL,
    teacher_id TEXT NOT NULL,
    hash       TEXT NOT NULL,
    PRIMARY KEY (player_id, name_key, teacher_id)
);
