-- +goose Up
CREATE TABLE assignments (
    class_id   TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    level      TEXT NOT NULL,
    level_name TEXT NOT NULL, -- as in games
    due        BIGINT,
    max_moves  BIGINT NOT NULL,
    bot        BOOLEAN NOT NULL,
    own        BOOLEAN NOT NULL,
    fresh      BIGINT NOT NULL,
    secret     TEXT NOT NULL,
    created    BIGINT NOT NULL,
    PRIMARY KEY (class_id, level)
);
CREATE INDEX assignments_of_level ON assignments (level_name);

CREATE TABLE extensions (
    class_id  TEXT NOT NULL,
    level     TEXT NOT NULL,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    due       BIGINT NOT NULL,
    PRIMARY KEY (class_id, level, player_id),
    FOREIGN KEY (class_id, level) REFERENCES assignments (class_id, level) ON DELETE CASCADE
);
