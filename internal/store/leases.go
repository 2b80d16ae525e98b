package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"
)

// Why a lease is refused.
var (
	ErrOtherHostKey = errors.New("a running node has another host key")
	ErrNoSlot       = errors.New("every slot is leased")
)

// A Lease is a node's hold on a slot, which no other node then has. Only
// PostgreSQL gives them.
type Lease struct {
	Slot int
	id   string
	term time.Duration
}

// databaseNow is the one clock that all nodes agree on.
const databaseNow = `CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)`

// TakeLease takes a slot below a number. A lapsed one is the last choice, since
// its node may only have been unable to reach the database.
func (s *Store) TakeLease(ctx context.Context, slots int, hostKey string, term time.Duration) (Lease, error) {
	lease := Lease{id: rand.Text(), term: term}
	err := s.write(ctx, func(tx *transaction) error {
		if _, err := tx.exec(`LOCK TABLE nodes IN EXCLUSIVE MODE`); err != nil {
			return err
		}
		var differs bool
		err := tx.queryRow(`SELECT EXISTS (SELECT 1 FROM nodes WHERE host_key <> $1 AND expires > `+databaseNow+`)`, hostKey).Scan(&differs)
		if err != nil {
			return err
		} else if differs {
			return ErrOtherHostKey
		}
		return tx.queryRow(`
			INSERT INTO nodes (slot, id, host_key, expires)
			SELECT candidate, $1, $2, `+databaseNow+` + $3
			FROM generate_series(0, $4 - 1) candidate LEFT JOIN nodes n ON n.slot = candidate
			WHERE n.slot IS NULL OR n.expires <= `+databaseNow+` ORDER BY n.expires NULLS FIRST, candidate LIMIT 1
			ON CONFLICT (slot) DO UPDATE SET id = excluded.id, host_key = excluded.host_key, expires = excluded.expires
			RETURNING slot`, lease.id, hostKey, term.Milliseconds(), slots).Scan(&lease.Slot)
	})
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNoSlot
	}
	return lease, err
}

// Renew begins a lease's term again. It returns [ErrNotFound] if another node has taken the slot.
func (s *Store) Renew(ctx context.Context, lease Lease) error {
	return s.change(ctx, `UPDATE nodes SET expires = `+databaseNow+` + $2 WHERE id = $1`, lease.id, lease.term.Milliseconds())
}

// Release ends a lease.
func (s *Store) Release(ctx context.Context, lease Lease) error {
	return s.change(ctx, `DELETE FROM nodes WHERE id = $1`, lease.id)
}

// Leased lists the slots whose leases are running.
func (s *Store) Leased(ctx context.Context) ([]int, error) {
	rows, err := s.readers.QueryContext(ctx, `SELECT slot FROM nodes WHERE expires > `+databaseNow)
	return collect(rows, err, func(rows *sql.Rows, slot *int) error { return rows.Scan(slot) })
}
