-- A group may have several rows, and its count is their sum. With one row each, nodes that save
-- wins on the same boards would wait for each other, and deadlock.
CREATE INDEX board_groups ON board_counts (level_hash, bot, by_time, forfeit, moves, seconds);

-- add_to_group replaces those rows of a group that no other transaction holds with one row for
-- their sum and the change, or with none if that is 0. It never waits.
CREATE FUNCTION add_to_group(best bests, timed BOOLEAN, change BIGINT) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    whole_seconds BIGINT := CASE WHEN timed THEN best.ranked_millis / 1000 ELSE 0 END;
BEGIN
    WITH replaced AS (
        DELETE FROM board_counts WHERE ctid = ANY (ARRAY(
            SELECT ctid FROM board_counts
            WHERE level_hash = best.level_hash AND bot = best.bot AND by_time = timed
                AND forfeit = best.forfeit AND moves = best.moves AND seconds = whole_seconds
            FOR UPDATE SKIP LOCKED))
        RETURNING wins)
    INSERT INTO board_counts
    SELECT best.level_hash, best.bot, timed, best.forfeit, best.moves, whole_seconds, total
    FROM (SELECT COALESCE(SUM(wins), 0) + change AS total FROM replaced) AS sum WHERE total <> 0;
END $$;

CREATE FUNCTION count_best() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        PERFORM add_to_group(OLD, FALSE, -1), add_to_group(OLD, TRUE, -1);
    END IF;
    IF TG_OP <> 'DELETE' THEN
        PERFORM add_to_group(NEW, FALSE, 1), add_to_group(NEW, TRUE, 1);
    END IF;
    RETURN NULL;
END $$;

-- A copy of a whole database brings its own counts. See pauseCounting in copy.go.
CREATE TRIGGER count_best AFTER INSERT OR UPDATE OR DELETE ON bests FOR EACH ROW
WHEN (current_setting('warren.copying', TRUE) IS DISTINCT FROM 'on') EXECUTE FUNCTION count_best();
