package lesson

import (
	"context"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/app/school"
)

// A student in a game seems stuck if they have typed nothing for stuckIdle, or if they have made both
// stuckFactor times the moves of the shortest win, and stuckExtra more than it.
const (
	stuckIdle   = 2 * time.Minute
	stuckFactor = 4
	stuckExtra  = 50
)

// Attendance divides a class into those who are connected and those who are not. Each list is in the class's order.
type Attendance struct {
	// Stuck and Here have no student in common.
	Stuck, Here []Attendee
	Missing     []school.Student
}

// An Attendee is a student who is connected.
type Attendee struct {
	school.Student
	// Doing is the one of their connections that says most about them.
	Doing presence.Row
}

// HasStopped reports whether the student is in a game, and has typed nothing for a long time.
func (a Attendee) HasStopped() bool { return a.isPlaying() && a.Doing.Idle >= stuckIdle }

// IsWandering reports whether the student is in a game, and has made far more moves than it needs.
func (a Attendee) IsWandering() bool {
	shortest := a.Doing.Shortest
	return a.isPlaying() && shortest > 0 && a.Doing.Moves >= max(stuckFactor*shortest, shortest+stuckExtra)
}

func (a Attendee) isPlaying() bool { return a.Doing.Level != "" && !a.Doing.Bot && !a.Doing.Paused }

// Attendance returns who of a class is here, who is missing, and who seems stuck.
func (s *Service) Attendance(ctx context.Context, actor access.Actor, class school.Class) (Attendance, error) {
	students, err := s.school.Students(ctx, actor, class)
	if err != nil {
		return Attendance{}, err
	}
	doing := map[string]presence.Row{}
	for _, row := range s.presence.Who(ctx) {
		if other, seen := doing[row.ID]; !seen || saysMore(row, other) {
			doing[row.ID] = row
		}
	}
	var result Attendance
	for _, student := range students {
		row, connected := doing[student.PlayerID]
		switch attendee := (Attendee{student, row}); {
		case !connected:
			result.Missing = append(result.Missing, student)
		case attendee.HasStopped() || attendee.IsWandering():
			result.Stuck = append(result.Stuck, attendee)
		default:
			result.Here = append(result.Here, attendee)
		}
	}
	return result, nil
}

// saysMore compares two connections of one student. One that is in a game comes first, and then the one last used.
func saysMore(a, b presence.Row) bool {
	if (a.Level == "") != (b.Level == "") {
		return a.Level != ""
	}
	return a.Idle < b.Idle
}
