package presence_test

import (
	"testing"

	"warren/internal/app/presence"
	"warren/internal/testkit/apptest"
)

func TestSyncingLeavesAnUnsavedSwitchUntilTheDatabaseAgrees(t *testing.T) {
	stored := func(names ...string) func() ([]string, error) {
		return func() ([]string, error) { return names, nil }
	}
	r := presence.NewRegistry(nil, nil)
	c := connect(t, r, ann)
	r.SetSwitches(t.Context(), []string{presence.Paused}, true)
	r.SyncSwitches(stored(presence.Closed))
	apptest.Equal(t, "paused before the pause is saved", c.Paused(), true)
	apptest.Equal(t, "closed by the same sync", r.IsOn(presence.Closed), true)

	r.SyncSwitches(stored(presence.Paused))
	r.SyncSwitches(stored())
	apptest.Equal(t, "paused after the pause was saved and then ended", c.Paused(), false)

	r.SetSwitches(t.Context(), []string{presence.Paused}, false)
	r.SyncSwitches(stored(presence.Paused))
	apptest.Equal(t, "paused before the end of the pause is saved", c.Paused(), false)
}
