package teachers

import (
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/time/rate"

	"warren/internal/store"
)

// A List is all the teachers: those in the file, and those in the database. It is safe for concurrent use.
type List struct {
	file  *File
	store *store.Store
	// stored holds the database's teachers as they were last read. It is nil if no read has succeeded.
	stored atomic.Pointer[[]store.Teacher]
	// rechecks limits how often WithKey asks the database.
	rechecks rate.Sometimes
}

// NewList returns the list of the teachers in a file and a database.
func NewList(ctx context.Context, file *File, db *store.Store) *List {
	l := &List{file: file, store: db, rechecks: rate.Sometimes{Interval: retryWait}}
	_, _ = l.current(ctx) // whoever next needs the database hears of a failure
	return l
}

// current reads both the file and the database.
func (l *List) current(ctx context.Context) (staff, error) {
	stored, err := l.store.Teachers(ctx)
	if err != nil {
		return staff{}, err
	}
	l.stored.Store(&stored)
	return newStaff(stored, l.file.keys()), nil
}

func (l *List) lastStored() []store.Teacher {
	if stored := l.stored.Load(); stored != nil {
		return *stored
	}
	return nil
}

// refresh reads the database's teachers again. If that fails or is slow, the last answer stands.
func (l *List) refresh() {
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	_, _ = l.current(ctx)
}

// WithKey returns the teacher who has a key, and reports whether there is one. A key's line says whose
// it is, so the database is asked only if it last limited a teacher whom their lines do not.
func (l *List) WithKey(fingerprint string) (Teacher, bool) {
	listed := newStaff(l.lastStored(), l.file.keys())
	teacher, found := listed.withKey(fingerprint)
	if !teacher.OwnClassesOnly || slices.ContainsFunc(listed.keysOf(teacher), func(key Key) bool { return key.ownClassesOnly }) {
		return teacher, found
	}
	l.rechecks.Do(l.refresh) // they may have just been made an administrator
	return newStaff(l.lastStored(), l.file.keys()).withKey(fingerprint)
}

// All returns the teachers: first those who were invited, and then those in the file.
func (l *List) All(ctx context.Context) ([]Teacher, error) {
	listed, err := l.current(ctx)
	return listed.teachers, err
}

// IsEmpty reports whether the server is meant to have no teacher. It is false if the file cannot be
// read, or has a line that is not a valid key. While the database is down, its last answer stands.
func (l *List) IsEmpty() bool {
	if len(l.lastStored()) > 0 || !l.file.isEmpty() {
		return false
	}
	l.refresh() // another node may have admitted the first teacher
	return l.stored.Load() != nil && len(l.lastStored()) == 0
}

// locked calls change while nobody else, on any node, is changing who the teachers are.
func (l *List) locked(change func() error) error { return locked(l.file.path, change) }

// edit changes the file. Call it inside [List.locked], after [List.current].
func (l *List) edit(change func(*draft) error) error {
	return edit(l.file.path, l.lastStored(), change)
}
