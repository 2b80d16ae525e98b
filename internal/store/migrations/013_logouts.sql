-- +goose Up
-- The browser log-ins that have been ended, for as long as any of their tokens would still work.
CREATE TABLE logouts (
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    login     TEXT NOT NULL, -- the log-in's ID, which is in each of its tokens
    ended     BIGINT NOT NULL, -- in Unix microseconds
    PRIMARY KEY (player_id, login)
);
