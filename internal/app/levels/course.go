package levels

import (
	"context"
	"strings"

	"warren/internal/app/access"
	"warren/internal/app/room"
)

// FindCourse returns what the actor means a room to play: a level, or the chase.
// A level that is called "chase" takes priority.
func (s *Service) FindCourse(ctx context.Context, actor access.Actor, name string) (room.Course, error) {
	entry, sealed, err := s.FindForRoom(ctx, actor, name)
	if err != nil && strings.EqualFold(name, room.Chase.Name) {
		return room.Chase, nil
	} else if err != nil {
		return room.Course{}, err
	}
	course := room.Course{Entry: entry}
	if sealed {
		course.Secrecy = room.Secrecy{Sealed: true, Random: name}
	}
	author, open := s.AuthorOf(entry)
	course.Author, course.Unapproved = author, !open
	return course, nil
}
