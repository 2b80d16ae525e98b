-- +goose Up
-- The leases of a server's nodes. Nothing here outlasts them.
CREATE TABLE nodes (
    slot     BIGINT PRIMARY KEY,
    id       TEXT NOT NULL,
    host_key TEXT NOT NULL, -- a hash
    expires  BIGINT NOT NULL
);
