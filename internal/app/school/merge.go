package school

import (
	"context"
	"errors"
	"slices"

	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// A Merge is the result of joining two players.
type Merge struct {
	// Gone is the player who no longer exists, with the record that they had.
	Gone Student
	// Into is the player who remains, with their record as it is now.
	Into          Record
	Banned, Muted bool
	// OverriddenIn names the classes in which a teacher has set one of their marks, perhaps
	// without knowing of the other player's work.
	OverriddenIn []string
	// Lowered lists the marks that are now below what one of the two had.
	Lowered []LoweredMark
	// RenamedLevels lists the published levels of Gone whose names the other had used too.
	RenamedLevels []store.RenamedLevel
}

// A LoweredMark is a mark that fell in a merge, as when one player's lost games break the other's run of wins.
type LoweredMark struct {
	ClassName, Title string
	From, To         float64
	// Waiting is true if there is no mark now, because another hand-in counts and has not been graded.
	Waiting bool
}

// Merge joins two players who are one student. The first one's work, classes and SSH keys go to
// the second, who keeps their own name and pass. A ban or a mute on either applies afterwards.
func (s *Service) Merge(ctx context.Context, actor access.Actor, name, intoName string) (Merge, error) {
	gone, _, err := s.findPerson(ctx, actor, name)
	if err != nil {
		return Merge{}, err
	}
	into, err := s.accounts.Find(ctx, actor, intoName)
	switch {
	case err != nil:
		return Merge{}, err
	case gone.PlayerID == into.ID:
		return Merge{}, safe.Errorf("Both names are %s's. Name the player to remove, and then the player to keep.", into.Name)
	}
	if err := s.mayMerge(ctx, actor, gone, into); err != nil {
		return Merge{}, err
	}
	before, err := s.marksOf(ctx, actor, gone.PlayerID, into.ID)
	if err != nil {
		return Merge{}, err
	}

	renamed, err := s.store.MergePlayers(ctx, gone.PlayerID, into.ID)
	switch {
	case errors.Is(err, store.ErrAssigned):
		return Merge{}, safe.Errorf("Both have published a level under one name, and %s's is assigned to a class. Unassign it, or merge %s into %[1]s instead.", gone.Player, into.Name)
	case errors.Is(err, store.ErrNotFound):
		return Merge{}, safe.Error("One of those players was deleted just then. Nothing was merged.")
	case err != nil:
		return Merge{}, err
	}
	s.finder.Shelf().Changed()
	s.presence.Send(ctx, presence.Order{
		Kind: presence.Kick, PlayerIDs: []string{gone.PlayerID},
		Text: "A teacher has merged this name into " + into.Name + ", who now has all your games. Log in as " + into.Name + ".",
	})
	s.rooms.Apply(room.Ruling{PlayerID: gone.PlayerID, Kind: room.Forgotten})
	s.presence.Send(ctx, presence.Order{Kind: presence.Reload, PlayerIDs: []string{into.ID}})

	status, err := s.store.PlayerStatus(ctx, into.ID)
	if err != nil {
		return Merge{}, err
	}
	if status.Banned {
		s.presence.Send(ctx, presence.Order{Kind: presence.Kick, PlayerIDs: []string{into.ID}, Text: "A teacher has banned you from this server."})
		s.rooms.Apply(room.Ruling{PlayerID: into.ID, Kind: room.Banned})
	}
	overrides, err := s.store.OverriddenClasses(ctx, into.ID)
	if err != nil {
		return Merge{}, err
	}
	lowered, err := s.loweredMarks(ctx, before, into.ID)
	if err != nil {
		return Merge{}, err
	}
	record, err := s.Record(ctx, actor, into.Name)
	return Merge{
		Gone: gone.record().Student, Into: record, Banned: status.Banned, Muted: status.Muted, RenamedLevels: renamed, Lowered: lowered,
		OverriddenIn: slices.DeleteFunc(overrides, func(class string) bool { return !slices.Contains(record.Classes, class) }),
	}, err
}

// mayMerge returns an error if a merge could change the marks in a class that is not the actor's to change.
func (s *Service) mayMerge(ctx context.Context, actor access.Actor, gone *person, into access.Identity) error {
	err := s.accounts.MayDelete(ctx, actor, access.Identity{ID: gone.PlayerID, Name: gone.Player, Named: true})
	if err != nil || actor.IsAdministrator() {
		return err
	}
	if shared, err := s.store.IsInAnotherOwnersClass(ctx, into.ID, actor.ID); err != nil || !shared {
		return err
	}
	if played, err := s.store.HasGames(ctx, gone.PlayerID); err != nil || !played {
		return err
	}
	return safe.Errorf("%s's games could change %s's marks in another teacher's class, so only an administrator can do that.", gone.Player, into.Name)
}

// An earlierMark is the most points that either player had for an assignment before a merge.
type earlierMark struct {
	classAssignment
	points float64
}

// marksOf returns two players' marks in those of the actor's classes that they are or were in.
func (s *Service) marksOf(ctx context.Context, actor access.Actor, playerIDs ...string) (marks []earlierMark, err error) {
	classes, err := s.reachedClasses(ctx, actor)
	if err != nil {
		return nil, err
	}
	for _, class := range classes {
		var members []string
		for _, id := range playerIDs {
			if found, err := s.store.HasBeenInClass(ctx, class.ID, id); err != nil {
				return nil, err
			} else if found {
				members = append(members, id)
			}
		}
		if members == nil {
			continue
		}
		assigned, err := s.store.Assignments(ctx, class.ID)
		if err != nil {
			return nil, err
		}
		for _, a := range assigned {
			best := earlierMark{classAssignment: classAssignment{a, class.Name}}
			for _, id := range members {
				mark, err := s.mark(ctx, a, id)
				if err != nil {
					return nil, err
				}
				best.points = max(best.points, valueOr(mark.Points, 0))
			}
			marks = append(marks, best)
		}
	}
	return marks, nil
}

// loweredMarks compares the remaining player's marks with those from before a merge.
func (s *Service) loweredMarks(ctx context.Context, before []earlierMark, playerID string) (lowered []LoweredMark, err error) {
	for _, earlier := range before {
		mark, err := s.mark(ctx, earlier.Assignment, playerID)
		if err != nil {
			return nil, err
		}
		if points := valueOr(mark.Points, 0); (mark.Points != nil || mark.IsWaiting()) && points < earlier.points {
			lowered = append(lowered, LoweredMark{earlier.className, assignmentOf(earlier.Assignment).Title(), earlier.points, points, mark.IsWaiting()})
		}
	}
	return lowered, nil
}
