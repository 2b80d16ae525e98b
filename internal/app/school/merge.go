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
	// RenamedLevels lists the published levels of Gone whose names the other had used too.
	RenamedLevels []store.RenamedLevel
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
	if err := s.accounts.MayDelete(ctx, actor, access.Identity{ID: gone.PlayerID, Name: gone.Player, Named: true}); err != nil {
		return Merge{}, err
	}

	renamed, err := s.store.MergePlayers(ctx, gone.PlayerID, into.ID)
	switch {
	case errors.Is(err, store.ErrAssigned):
		return Merge{}, safe.Errorf("Both have published a level under one name, and %s's is assigned to a class. Unassign it, or type: merge %s %[1]s", gone.Player, into.Name)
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
	record, err := s.Record(ctx, actor, into.Name)
	return Merge{
		Gone: gone.record().Student, Into: record, Banned: status.Banned, Muted: status.Muted, RenamedLevels: renamed,
		OverriddenIn: slices.DeleteFunc(overrides, func(class string) bool { return !slices.Contains(record.Classes, class) }),
	}, err
}
