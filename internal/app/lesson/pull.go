package lesson

import (
	"context"
	"maps"
	"slices"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/text/styled"
)

// After a pull, the room is asked every pullPollInterval who has come, for up to pullWait.
const (
	pullWait         = 2 * time.Second
	pullPollInterval = 25 * time.Millisecond
)

// A Pull says what came of calling a class into its room.
type Pull struct {
	// Came counts the students who are now in the room.
	Came int
	// Missing names the students who are connected, but did not come.
	Missing []string
}

// Warning names the students who did not come. It is empty if they all did.
func (p Pull) Warning() string {
	if len(p.Missing) == 0 {
		return ""
	}
	return "Did not come: " + styled.List(p.Missing, "and") + ". They may be in another lesson's race, running a remote command, or away from their tab."
}

// A Host gives a room the host's commands. It is a [room.Seat] or a [room.Controller].
type Host interface {
	Readmit() error
	Attendance() []string
}

// PullClass brings the connected students of a room's class into the room. That includes any who were
// removed, and works even if the room is locked. It waits for them to come. The room checks the teacher's rights.
func PullClass(ctx context.Context, registry *presence.Registry, teacher access.Actor, host Host, to *room.Snapshot) (Pull, error) {
	if err := host.Readmit(); err != nil {
		return Pull{}, err
	}
	missing := map[string]string{} // names, by ID
	for _, row := range registry.Who(ctx) {
		if slices.Contains(row.Classes, to.Settings.Class) {
			missing[row.ID] = row.Name
		}
	}
	called := len(missing)
	registry.Send(ctx, presence.Order{Kind: presence.Pull, ClassID: to.Settings.Class, Text: to.Code, From: teacher.ID})
	for deadline := time.Now().Add(pullWait); ; time.Sleep(pullPollInterval) {
		for _, id := range host.Attendance() {
			delete(missing, id)
		}
		if len(missing) == 0 || ctx.Err() != nil || time.Now().After(deadline) {
			return Pull{Came: called - len(missing), Missing: slices.Sorted(maps.Values(missing))}, ctx.Err()
		}
	}
}
