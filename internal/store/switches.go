package store

import (
	"context"
	"database/sql"
	"slices"
)

// Switches returns the names of the switches that are on, including any changes that are
// deferred. A switch is an on-or-off setting that teachers control, such as whether the server
// is closed or a class is paused.
func (s *Store) Switches(ctx context.Context) ([]string, error) {
	unsaved := s.settings.snapshot()
	rows, err := s.readers.QueryContext(ctx, `SELECT name FROM switches`)
	names, err := scanAll(rows, err, func(rows *sql.Rows, name *string) error { return rows.Scan(name) })
	if err != nil {
		return nil, err
	}
	for key, change := range unsaved {
		if key.kind != switchSetting {
			continue
		}
		names = slices.DeleteFunc(names, func(name string) bool { return name == key.subject })
		if change.value() {
			names = append(names, key.subject)
		}
	}
	return names, nil
}

// SetSwitch turns the named switch on or off. If it cannot write that, it returns [ErrDeferred].
func (s *Store) SetSwitch(ctx context.Context, name string, on bool) error {
	return s.saveSetting(ctx, setting{switchSetting, name}, on)
}

// FollowSwitch makes a deferred switch take its value from isOn each time that it is read or
// retried. A retry then does not overwrite a later order that was given on another node. isOn
// must not block. FollowSwitch does nothing unless the switch is deferred.
func (s *Store) FollowSwitch(name string, isOn func() bool) {
	key := setting{switchSetting, name}
	if change := s.settings.get(key); change != nil && change.deferred {
		s.settings.replace(key, change, &settingChange{value: isOn, deferred: true})
	}
}
