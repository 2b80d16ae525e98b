-- +goose Up
-- What rosters and teachers have said about a student, whichever classes they are in.
CREATE TABLE student_records (
    player_id    TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    real_name    TEXT NOT NULL,
    student_id   TEXT NOT NULL,
    email        TEXT NOT NULL DEFAULT '',
    -- The columns by which a learning platform knows the student.
    platform_id  TEXT NOT NULL DEFAULT '',
    sis_user_id  TEXT NOT NULL DEFAULT '',
    sis_login_id TEXT NOT NULL DEFAULT ''
);

-- A player's record starts from one of their classes, preferably one that has an ID. The rows of
-- students keep the name and ID that each class shows, until the record is next saved.
INSERT INTO student_records (player_id, real_name, student_id)
SELECT player_id, real_name, student_id FROM students s
WHERE real_name <> '' AND class_id = (
    SELECT class_id FROM students o WHERE o.player_id = s.player_id AND o.real_name <> ''
    ORDER BY o.student_id = '', o.class_id LIMIT 1);

ALTER TABLE students ADD COLUMN section TEXT NOT NULL DEFAULT '';

-- Those who were dropped or moved from a class. Nobody is both in a class and a former student of it.
CREATE TABLE former_students (
    class_id  TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    section   TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (class_id, player_id)
);
CREATE INDEX former_classes_of_player ON former_students (player_id);

-- The IDs of the players who were merged into another. A student's own levels are seeded from these too.
CREATE TABLE merged_players (
    old_id    TEXT PRIMARY KEY,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX merged_into_player ON merged_players (player_id);
