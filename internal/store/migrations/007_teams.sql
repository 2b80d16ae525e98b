-- +goose Up
-- Games that were played together. They are apart from the games table, so no score or mark can read them.
CREATE TABLE team_games (
    id         TEXT PRIMARY KEY,
    level_hash TEXT NOT NULL REFERENCES levels (hash),
    level_name TEXT NOT NULL,
    status     TEXT NOT NULL, -- won or left
    moves      BIGINT NOT NULL,
    points     BIGINT NOT NULL,
    millis     BIGINT NOT NULL,
    journal    TEXT NOT NULL, -- who did what, with a number for each player
    started    BIGINT NOT NULL
);
CREATE INDEX team_games_on_level ON team_games (level_hash);

-- Whom the numbers in a journal stand for. A guest has no row.
CREATE TABLE team_players (
    game_id   TEXT NOT NULL REFERENCES team_games (id) ON DELETE CASCADE,
    number    BIGINT NOT NULL,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    PRIMARY KEY (game_id, number)
);
CREATE INDEX teams_of_player ON team_players (player_id);
