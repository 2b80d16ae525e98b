-- +goose Up
-- A game in which a guest made any move never counts for an assignment.
ALTER TABLE games ADD COLUMN as_guest BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE classes ADD COLUMN no_enrol BOOLEAN NOT NULL DEFAULT FALSE;

-- Finds the levels that no game uses.
CREATE INDEX games_on_level ON games (level_hash);

-- With these two indexes and the table below, a mark reads only a few of a student's games.
CREATE INDEX wins_by_time ON games (player_id, level_name, bot, updated, id, moves)
    WHERE status = 'won' AND NOT unranked AND NOT as_guest;
CREATE INDEX wins_by_moves ON games (player_id, level_name, bot, moves, updated, id)
    WHERE status = 'won' AND NOT unranked AND NOT as_guest;

-- How many games that could count for an assignment each player has played under each
-- name. A row is for one version of the level, or for all versions if level_hash is empty.
CREATE TABLE attempt_counts (
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    level_name TEXT NOT NULL,
    bot        BOOLEAN NOT NULL,
    level_hash TEXT NOT NULL,
    attempts   BIGINT NOT NULL,
    PRIMARY KEY (player_id, level_name, bot, level_hash)
);

INSERT INTO attempt_counts (player_id, level_name, bot, level_hash, attempts)
SELECT player_id, level_name, bot, level_hash, COUNT(*) FROM games WHERE NOT unranked
GROUP BY player_id, level_name, bot, level_hash;

INSERT INTO attempt_counts (player_id, level_name, bot, level_hash, attempts)
SELECT player_id, level_name, bot, '', COUNT(*) FROM games WHERE NOT unranked
GROUP BY player_id, level_name, bot;
