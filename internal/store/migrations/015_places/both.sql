-- ranked_millis is the time that a win is ranked by: for a person, no faster than 15 moves a second.
-- tie_break is when the game ended, for a win that is ranked at that pace, and otherwise 0.
DROP INDEX board;
ALTER TABLE bests ADD COLUMN ranked_millis BIGINT NOT NULL DEFAULT 0;
ALTER TABLE bests ADD COLUMN tie_break BIGINT NOT NULL DEFAULT 0;
UPDATE bests SET ranked_millis = millis;
UPDATE bests SET ranked_millis = (moves * 1000 + 14) / 15, tie_break = COALESCE((SELECT updated FROM games WHERE id = bests.game_id), 0)
WHERE NOT bot AND millis <= (moves * 1000 + 14) / 15;
CREATE INDEX board ON bests (level_hash, bot, forfeit, moves, ranked_millis, tie_break, player_id);

-- How many rows of bests are in each group. Only triggers change it. Every row is counted twice:
-- with those that have its points and moves, and with those that also have its whole seconds.
CREATE TABLE board_counts (
    level_hash TEXT NOT NULL,
    bot        BOOLEAN NOT NULL,
    by_time    BOOLEAN NOT NULL,
    forfeit    BIGINT NOT NULL,
    moves      BIGINT NOT NULL,
    seconds    BIGINT NOT NULL, -- 0 unless by_time
    wins       BIGINT NOT NULL
);
INSERT INTO board_counts
SELECT level_hash, bot, FALSE, forfeit, moves, 0, COUNT(*) FROM bests GROUP BY level_hash, bot, forfeit, moves;
INSERT INTO board_counts
SELECT level_hash, bot, TRUE, forfeit, moves, ranked_millis / 1000, COUNT(*) FROM bests GROUP BY level_hash, bot, forfeit, moves, ranked_millis / 1000;
