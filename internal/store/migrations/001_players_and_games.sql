-- Every migration runs unchanged on SQLite and PostgreSQL. Times are Unix milliseconds.

-- +goose Up
CREATE TABLE players (
    id        TEXT PRIMARY KEY,
    name      TEXT NOT NULL,
    -- What the name looks like in capitals and in small letters.
    upper_key TEXT NOT NULL UNIQUE,
    lower_key TEXT NOT NULL UNIQUE,
    pass_hash TEXT NOT NULL,
    created   BIGINT NOT NULL
);

CREATE TABLE player_keys (
    player_id   TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (player_id, fingerprint)
);

CREATE TABLE levels (
    hash TEXT PRIMARY KEY,
    form TEXT NOT NULL
);

CREATE TABLE games (
    id         TEXT PRIMARY KEY,
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    level_hash TEXT NOT NULL REFERENCES levels (hash),
    level_name TEXT NOT NULL,
    mode       TEXT NOT NULL,
    fog        BOOLEAN NOT NULL,
    bot        BOOLEAN NOT NULL,
    unranked   BOOLEAN NOT NULL,
    status     TEXT NOT NULL,
    moves      BIGINT NOT NULL,
    points     BIGINT NOT NULL,
    millis     BIGINT NOT NULL,
    journal    TEXT NOT NULL,
    started    BIGINT NOT NULL,
    updated    BIGINT NOT NULL
);
CREATE INDEX games_of_player ON games (player_id, status, updated);

-- Each player's best win on each level, so that a board never reads games.
CREATE TABLE bests (
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    level_hash TEXT NOT NULL,
    bot        BOOLEAN NOT NULL,
    -- The points, negated, so that a lower row is better in every column.
    forfeit    BIGINT NOT NULL,
    moves      BIGINT NOT NULL,
    millis     BIGINT NOT NULL,
    game_id    TEXT NOT NULL,
    PRIMARY KEY (player_id, level_hash, bot)
);
CREATE INDEX board ON bests (level_hash, bot, forfeit, moves, millis, player_id);
