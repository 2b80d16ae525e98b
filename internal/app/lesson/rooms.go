package lesson

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"warren/internal/app/access"
	"warren/internal/app/room"
	"warren/internal/app/school"
	"warren/internal/text/safe"
)

const errRoomGone = safe.Error("That room has closed. Open another.")

// ReserveForClass makes a room that is about to be opened fit for the class in its settings. Only that
// class's teacher may open one. It is always unlisted, and the class may see its level.
func ReserveForClass(actor access.Actor, course *room.Course, settings *room.Settings) error {
	if err := actor.MayTeachClass(settings.Class); err != nil {
		return err
	}
	if course.Unapproved {
		return access.ErrNotApproved
	}
	settings.Unlisted, course.OpenTo = true, settings.Class
	return nil
}

// Rooms returns the snapshots of the rooms that are open for a class, in the order of their codes.
func (s *Service) Rooms(actor access.Actor, class school.Class) (rooms []*room.Snapshot, err error) {
	if err := actor.MayTeachClass(class.ID); err != nil {
		return nil, err
	}
	for _, listing := range s.rooms.List(room.MemberOf(actor)) {
		if listing.Class != class.ID {
			continue
		}
		if controller, err := s.control(actor, class, listing.Code); err == nil { // it may have just closed
			rooms = append(rooms, controller.Snapshot())
		}
	}
	slices.SortFunc(rooms, func(a, b *room.Snapshot) int { return cmp.Compare(a.Code, b.Code) })
	return rooms, nil
}

// OpenRoom opens a room for a class, and returns its code. Nobody is in it until [Service.Pull] is called.
// If the class has just such a room, in which nothing has been played, it returns that one's code.
func (s *Service) OpenRoom(ctx context.Context, actor access.Actor, class school.Class, level string, settings room.Settings) (string, error) {
	open, err := s.Rooms(actor, class)
	if err != nil {
		return "", err
	}
	course, err := s.levels.FindCourse(ctx, actor, level)
	if err != nil {
		return "", err
	}
	settings.Class = class.ID
	if err := ReserveForClass(actor, &course, &settings); err != nil {
		return "", err
	}
	for _, other := range open {
		if other.Round == 0 && other.Settings == settings && cmp.Or(other.Secrecy.Random, other.Level) == cmp.Or(course.Random, course.Name) {
			return other.Code, nil
		}
	}
	controller, err := s.rooms.OpenControlled(ctx, room.MemberOf(actor), course, settings)
	if err != nil {
		return "", err
	}
	return controller.Snapshot().Code, nil
}

// Pull brings a class into one of its rooms. See [PullClass].
func (s *Service) Pull(ctx context.Context, actor access.Actor, class school.Class, code string) (Pull, error) {
	controller, err := s.control(actor, class, code)
	if err != nil {
		return Pull{}, err
	}
	return PullClass(ctx, s.presence, actor, controller, controller.Snapshot())
}

// StartRound begins a round in one of a class's rooms. If level is empty, it is as for [room.Snapshot.NextLevel].
func (s *Service) StartRound(ctx context.Context, actor access.Actor, class school.Class, code, level string) error {
	controller, err := s.control(actor, class, code)
	if err != nil {
		return err
	}
	now := controller.Snapshot()
	if now.Phase.Underway() { // the room's own refusal says what to type
		return safe.Errorf("The %s is on already.", room.Noun(now.Chase, now.Settings.Together))
	}
	var course room.Course
	if level = cmp.Or(level, now.NextLevel()); level != "" {
		if course, err = s.levels.FindCourse(ctx, actor, level); err != nil {
			return err
		}
	}
	course.OpenTo = class.ID
	return controller.Start(ctx, course)
}

// EndRound stops the round in one of a class's rooms.
func (s *Service) EndRound(ctx context.Context, actor access.Actor, class school.Class, code string) error {
	controller, err := s.control(actor, class, code)
	if err != nil {
		return err
	}
	return controller.End(ctx)
}

// CloseRoom closes one of a class's rooms. Games in progress are saved as they are.
func (s *Service) CloseRoom(ctx context.Context, actor access.Actor, class school.Class, code string) error {
	controller, err := s.control(actor, class, code)
	if err != nil {
		return err
	}
	return controller.Close(ctx)
}

func (s *Service) control(actor access.Actor, class school.Class, code string) (room.Controller, error) {
	if err := actor.MayTeachClass(class.ID); err != nil {
		return room.Controller{}, err
	}
	controller, err := s.rooms.Control(code, room.MemberOf(actor))
	if errors.Is(err, room.ErrNoRoom) || (err == nil && controller.Snapshot().Settings.Class != class.ID) {
		return room.Controller{}, errRoomGone
	}
	return controller, err
}
