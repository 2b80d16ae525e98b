-- +goose Up
-- The teachers who joined by invitation. The others are in the teachers file, so a teacher_id
-- refers to no table.
CREATE TABLE teachers (
    id               TEXT PRIMARY KEY,
    name             TEXT NOT NULL UNIQUE,
    own_classes_only BOOLEAN NOT NULL,
    joined           BIGINT NOT NULL
);

CREATE TABLE teacher_passes (
    teacher_id TEXT PRIMARY KEY,
    pass_hash  TEXT NOT NULL
);

-- The browsers that are logged in to the teachers' pages.
CREATE TABLE teacher_logins (
    token_hash TEXT PRIMARY KEY,
    teacher_id TEXT NOT NULL REFERENCES teacher_passes (teacher_id) ON DELETE CASCADE,
    pass_hash  TEXT NOT NULL, -- the log-in works only while this is still the teacher's
    expires    BIGINT NOT NULL
);

CREATE TABLE teacher_invitations (
    token_hash       TEXT PRIMARY KEY,
    teacher_id       TEXT NOT NULL, -- empty for someone who is not a teacher yet
    name             TEXT NOT NULL, -- empty for the first teacher, who chooses one
    own_classes_only BOOLEAN NOT NULL,
    inviter_id       TEXT NOT NULL, -- empty if it was made on the server's machine
    expires          BIGINT NOT NULL
);
