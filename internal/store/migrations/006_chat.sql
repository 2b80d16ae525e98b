-- +goose Up
-- What players have said lately, for teachers to read. Backups leave the rows out.
CREATE TABLE chat (
    said      BIGINT NOT NULL, -- in Unix microseconds, so that messages keep their order
    room      TEXT NOT NULL,
    class_id  TEXT NOT NULL, -- the room's class, or empty
    player_id TEXT REFERENCES players (id) ON DELETE CASCADE, -- null for a guest or a teacher
    guest_id  TEXT NOT NULL, -- empty unless a guest said it
    name      TEXT NOT NULL, -- the name that it was said under
    text      TEXT NOT NULL
);
CREATE INDEX chat_by_time ON chat (said);
CREATE INDEX chat_of_player ON chat (player_id);
CREATE INDEX chat_of_guest ON chat (guest_id);
