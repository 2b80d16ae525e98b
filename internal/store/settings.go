package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
)

// A setting is one on-or-off value that teachers control: a ban, a mute or a switch.
type setting struct {
	kind settingKind
	// subject is the player's ID, or the switch's name.
	subject string
}

type settingKind string

const (
	banSetting    settingKind = "ban"
	muteSetting   settingKind = "mute"
	switchSetting settingKind = "switch"
)

// A settingChange is a value that is not in the database yet. It never changes. A later change
// to the same setting replaces it.
type settingChange struct {
	value func() bool
	// deferred is true once the first write has failed, and the writer goroutine must retry it.
	deferred bool
}

// unsavedSettings holds the latest change to each setting, from before it is written until it is
// committed. There are at most two for each player and one for each switch, so it needs no
// limit. The zero value is empty, and it is safe for concurrent use.
type unsavedSettings struct {
	mu      sync.Mutex // guards changes
	changes map[setting]*settingChange
}

func (u *unsavedSettings) put(key setting, change *settingChange) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.changes == nil {
		u.changes = map[setting]*settingChange{}
	}
	u.changes[key] = change
}

// get returns the latest change to a setting, or nil. To lay a change over what the database
// holds, get it before reading. Otherwise it might be committed and removed in between.
func (u *unsavedSettings) get(key setting) *settingChange {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.changes[key]
}

// snapshot is like get, for all the settings.
func (u *unsavedSettings) snapshot() map[setting]*settingChange {
	u.mu.Lock()
	defer u.mu.Unlock()
	return maps.Clone(u.changes)
}

// replace puts next in the place of old, or removes old if next is nil. It does nothing if a
// later change has already replaced old.
func (u *unsavedSettings) replace(key setting, old, next *settingChange) {
	u.mu.Lock()
	defer u.mu.Unlock()
	switch {
	case u.changes[key] != old:
	case next == nil:
		delete(u.changes, key)
	default:
		u.changes[key] = next
	}
}

// valueOr returns the change's value, or stored if the change is nil.
func (c *settingChange) valueOr(stored bool) bool {
	if c == nil {
		return stored
	}
	return c.value()
}

// saveSetting writes a setting, and defers it if that fails. It returns [ErrNotFound] for a
// player who does not exist.
func (s *Store) saveSetting(ctx context.Context, key setting, on bool) error {
	change := &settingChange{value: func() bool { return on }}
	s.settings.put(key, change)
	found := true
	err := s.write(ctx, func(tx *transaction) (err error) {
		if s.settings.get(key) == change { // or else a later change has overtaken this one
			found, err = tx.writeSetting(key, on)
		}
		return err
	})
	if err != nil && !errors.Is(err, errClosed) {
		s.settings.replace(key, change, &settingChange{value: change.value, deferred: true})
		s.log.Error("cannot save a teacher's order yet", "kind", key.kind, "cause", err)
		return fmt.Errorf("%w: %w", ErrDeferred, err)
	}
	s.settings.replace(key, change, nil)
	if err == nil && !found {
		return ErrNotFound
	}
	return err
}

// writeSetting reports false if the setting belongs to a player who does not exist.
func (tx *transaction) writeSetting(key setting, on bool) (found bool, err error) {
	var changed int64
	switch {
	case key.kind == banSetting:
		changed, err = tx.exec(`UPDATE players SET banned = $2 WHERE id = $1`, key.subject, on)
	case key.kind == muteSetting:
		changed, err = tx.exec(`UPDATE players SET muted = $2 WHERE id = $1`, key.subject, on)
	case on:
		_, err = tx.exec(`INSERT INTO switches (name) VALUES ($1) ON CONFLICT DO NOTHING`, key.subject)
	default:
		_, err = tx.exec(`DELETE FROM switches WHERE name = $1`, key.subject)
	}
	return changed > 0 || key.kind == switchSetting, err
}

// retrySettings saves the deferred settings, and returns an error only for a temporary failure.
// A setting that fails in another way stays deferred too, because it must stay in force.
func (s *Store) retrySettings() error {
	for key, change := range s.settings.snapshot() {
		if !change.deferred {
			continue
		}
		err := s.commit(func(tx *transaction) error {
			_, err := tx.writeSetting(key, change.value())
			return err
		})
		if err == nil {
			s.settings.replace(key, change, nil)
			s.log.Info("saved a teacher's order that was waiting", "kind", key.kind)
		} else if isTemporary(err) {
			return err
		}
	}
	return nil
}
