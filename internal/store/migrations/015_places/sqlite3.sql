CREATE UNIQUE INDEX board_groups ON board_counts (level_hash, bot, by_time, forfeit, moves, seconds);

CREATE TRIGGER count_inserted_best AFTER INSERT ON bests BEGIN
    INSERT INTO board_counts VALUES
        (new.level_hash, new.bot, FALSE, new.forfeit, new.moves, 0, 1),
        (new.level_hash, new.bot, TRUE, new.forfeit, new.moves, new.ranked_millis / 1000, 1)
    ON CONFLICT DO UPDATE SET wins = wins + 1;
END;

CREATE TRIGGER count_updated_best AFTER UPDATE ON bests BEGIN
    INSERT INTO board_counts VALUES
        (new.level_hash, new.bot, FALSE, new.forfeit, new.moves, 0, 1),
        (new.level_hash, new.bot, TRUE, new.forfeit, new.moves, new.ranked_millis / 1000, 1)
    ON CONFLICT DO UPDATE SET wins = wins + 1;
    INSERT INTO board_counts VALUES
        (old.level_hash, old.bot, FALSE, old.forfeit, old.moves, 0, -1),
        (old.level_hash, old.bot, TRUE, old.forfeit, old.moves, old.ranked_millis / 1000, -1)
    ON CONFLICT DO UPDATE SET wins = wins - 1;
END;

CREATE TRIGGER count_deleted_best AFTER DELETE ON bests BEGIN
    INSERT INTO board_counts VALUES
        (old.level_hash, old.bot, FALSE, old.forfeit, old.moves, 0, -1),
        (old.level_hash, old.bot, TRUE, old.forfeit, old.moves, old.ranked_millis / 1000, -1)
    ON CONFLICT DO UPDATE SET wins = wins - 1;
END;

CREATE TRIGGER delete_empty_group AFTER UPDATE OF wins ON board_counts WHEN new.wins = 0 BEGIN
    DELETE FROM board_counts WHERE rowid = new.rowid;
END;
