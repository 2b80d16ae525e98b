-- +goose Up
-- The number of hidden levels on which a program is marked. It is 0 for any other assignment.
ALTER TABLE assignments ADD COLUMN program BIGINT NOT NULL DEFAULT 0;

-- One version of a student's program.
CREATE TABLE hand_ins (
    id        TEXT PRIMARY KEY,
    class_id  TEXT NOT NULL,
    level     TEXT NOT NULL, -- as in assignments
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    version   BIGINT NOT NULL,
    made      BIGINT NOT NULL,
    files     BIGINT NOT NULL,
    size      BIGINT NOT NULL,
    language  TEXT NOT NULL,
    hash      TEXT NOT NULL, -- as on the receipt
    text_hash TEXT NOT NULL, -- leaves out line ends and the files' names
    program   TEXT NOT NULL, -- JSON; it is last, so that SQLite reads the other columns without it
    FOREIGN KEY (class_id, level) REFERENCES assignments (class_id, level) ON DELETE CASCADE
);
CREATE INDEX hand_ins_of_assignment ON hand_ins (class_id, level, player_id);
CREATE INDEX hand_ins_of_player ON hand_ins (player_id);

-- The latest report on a hand-in, as the server scored it.
CREATE TABLE gradings (
    hand_in_id   TEXT PRIMARY KEY REFERENCES hand_ins (id) ON DELETE CASCADE,
    terms        TEXT NOT NULL, -- the result is out of date unless these are the assignment's
    graded       BIGINT NOT NULL,
    built        BOOLEAN NOT NULL,
    won          BIGINT NOT NULL, -- hidden levels
    billionths   BIGINT NOT NULL, -- the share of the points that it earns if it is on time
    build_output TEXT NOT NULL
);

-- These are apart from games, so that no score board, history or other assignment reads them.
CREATE TABLE graded_games (
    id         TEXT PRIMARY KEY,
    hand_in_id TEXT NOT NULL REFERENCES gradings (hand_in_id) ON DELETE CASCADE,
    hidden     BOOLEAN NOT NULL,
    number     BIGINT NOT NULL, -- from 1, among the hidden or the practice levels
    level_name TEXT NOT NULL,
    level_hash TEXT NOT NULL REFERENCES levels (hash),
    fog        BOOLEAN NOT NULL,
    status     TEXT NOT NULL,
    moves      BIGINT NOT NULL,
    par        BIGINT NOT NULL,
    billionths BIGINT NOT NULL, -- its score
    millis     BIGINT NOT NULL,
    failure    TEXT NOT NULL,
    problem    TEXT NOT NULL,
    output     TEXT NOT NULL,
    journal    TEXT NOT NULL
);
CREATE INDEX graded_games_of_hand_in ON graded_games (hand_in_id);
CREATE INDEX graded_games_on_level ON graded_games (level_hash);
