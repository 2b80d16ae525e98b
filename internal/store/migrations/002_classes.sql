-- +goose Up
ALTER TABLE players ADD COLUMN banned BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN muted BOOLEAN NOT NULL DEFAULT FALSE;

-- What teachers have turned on for the whole server.
CREATE TABLE switches (
    name TEXT PRIMARY KEY
);

CREATE TABLE classes (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    name_key      TEXT NOT NULL UNIQUE, -- the name in lower case
    code          TEXT NOT NULL UNIQUE,
    hide_rankings BOOLEAN NOT NULL,
    no_chat       BOOLEAN NOT NULL
);

CREATE TABLE students (
    class_id   TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    -- Both are from a roster, and empty for one who enrolled by code.
    real_name  TEXT NOT NULL,
    student_id TEXT NOT NULL,
    PRIMARY KEY (class_id, player_id)
);
CREATE INDEX classes_of_player ON students (player_id);
