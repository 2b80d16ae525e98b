-- +goose Up
-- Teachers are listed in the teachers file, so their IDs refer to no table. A class that
-- was made before classes had owners has an empty owner_id.
ALTER TABLE classes ADD COLUMN owner_id TEXT NOT NULL DEFAULT '';
ALTER TABLE classes ADD COLUMN archived BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE class_shares (
    class_id   TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    teacher_id TEXT NOT NULL,
    PRIMARY KEY (class_id, teacher_id)
);

-- The rosters that have been imported, so that they can be deleted with their class.
CREATE TABLE class_rosters (
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    hash     TEXT NOT NULL, -- of the file's bytes, so it is found again after a rename
    PRIMARY KEY (class_id, hash)
);
