package teachers

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"warren/internal/app/access"
	"warren/internal/store"
)

// After a read of a teacher's reach has failed or taken readTimeout, their next waits for retryWait.
const (
	readTimeout = 2 * time.Second
	retryWait   = 5 * time.Second
)

// Rights makes actors of teachers, however they have logged in. It is safe for concurrent use.
//
// What an actor reaches is read from the database when it is first needed, so a change applies to
// the next request on every node. While the database is down, the last answer stands, so that a
// teacher can still pause their class.
type Rights struct {
	classes  lastAnswers[access.Class]
	students lastAnswers[store.ReachedStudent]
}

// NewRights returns the rights that a store gives.
func NewRights(db *store.Store, log *slog.Logger) *Rights {
	readClasses := func(ctx context.Context, teacherID string) (classes []access.Class, err error) {
		stored, err := db.ClassesOfTeacher(ctx, teacherID)
		for _, class := range stored {
			classes = append(classes, access.Class{ID: class.ID, Name: class.Name})
		}
		return classes, err
	}
	readStudents := func(ctx context.Context, teacherID string) ([]store.ReachedStudent, error) {
		students, err := db.StudentsOfTeacher(ctx, teacherID)
		slices.SortFunc(students, func(a, b store.ReachedStudent) int { return compareID(a, b.PlayerID) })
		return students, err
	}
	return &Rights{
		classes:  lastAnswers[access.Class]{read: readClasses, log: log, byTeacher: map[string]answer[access.Class]{}},
		students: lastAnswers[store.ReachedStudent]{read: readStudents, log: log, byTeacher: map[string]answer[store.ReachedStudent]{}},
	}
}

// Actor returns a teacher as an actor, for one request.
func (r *Rights) Actor(teacher Teacher) access.Actor {
	id := teacher.ActorID()
	actor := access.Actor{Identity: access.Identity{ID: id, Name: "Teacher"}, Teacher: teacher.Name, OwnClassesOnly: teacher.OwnClassesOnly}
	if teacher.OwnClassesOnly {
		actor.Reach = reach{
			classes:  sync.OnceValue(func() []access.Class { return r.classes.get(id) }),
			students: sync.OnceValue(func() []store.ReachedStudent { return r.students.get(id) }),
		}
	}
	return actor
}

type reach struct {
	classes  func() []access.Class
	students func() []store.ReachedStudent // sorted
}

func (r reach) Classes() []access.Class { return r.classes() }

func (r reach) HasStudent(playerID string) bool {
	_, found := slices.BinarySearchFunc(r.students(), playerID, compareID)
	return found
}

func (r reach) HasPresentStudent(playerID string) bool {
	at, found := slices.BinarySearchFunc(r.students(), playerID, compareID)
	return found && r.students()[at].Present
}

func compareID(student store.ReachedStudent, id string) int {
	return strings.Compare(student.PlayerID, id)
}

// lastAnswers reads a list for a teacher, and falls back on the last one that it read for them.
type lastAnswers[Item any] struct {
	read func(ctx context.Context, teacherID string) ([]Item, error)
	log  *slog.Logger

	mu        sync.Mutex // guards byTeacher
	byTeacher map[string]answer[Item]
}

// An answer is the last list that was read for a teacher. If a read has failed since, the next waits until retry.
type answer[Item any] struct {
	items []Item
	retry time.Time
}

func (l *lastAnswers[Item]) get(teacherID string) []Item {
	l.mu.Lock()
	last := l.byTeacher[teacherID]
	l.mu.Unlock()
	if time.Now().Before(last.retry) {
		return last.items
	}
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	items, err := l.read(ctx, teacherID)

	l.mu.Lock()
	defer l.mu.Unlock()
	if err != nil {
		l.log.Error("cannot read what a teacher reaches", "cause", err)
		items = l.byTeacher[teacherID].items
		l.byTeacher[teacherID] = answer[Item]{items: items, retry: time.Now().Add(retryWait)}
		return items
	}
	l.byTeacher[teacherID] = answer[Item]{items: items}
	return items
}
