package school

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"warren/internal/app/access"
	"warren/internal/app/school/roster"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// A Record is what a teacher may see of one student. It has no section, which belongs to a class.
type Record struct {
	Student
	// Classes names the teacher's classes that the student is in.
	Classes []string
	// Banned and Muted are filled in only by [Service.Record].
	Banned, Muted bool
}

// A RecordChange holds new values for a record. A nil field changes nothing, and an empty one erases the value.
type RecordChange struct{ RealName, ID, Email *string }

// maxRecordText is the most characters in a real name, an ID or an e-mail address, as in a roster.
const maxRecordText = 100

var emailShape = regexp.MustCompile(`^([^\s@]+@[^\s@]+)?$`)

// Record returns the record of the player who has a name.
func (s *Service) Record(ctx context.Context, actor access.Actor, name string) (Record, error) {
	student, _, err := s.findPerson(ctx, actor, name)
	if err != nil {
		return Record{}, err
	}
	record := student.record()
	status, err := s.store.PlayerStatus(ctx, student.PlayerID)
	record.Banned, record.Muted = status.Banned, status.Muted
	return record, err
}

// CorrectRecord changes the record of the player who has a name, in all of their classes.
func (s *Service) CorrectRecord(ctx context.Context, actor access.Actor, name string, change RecordChange) (Record, error) {
	student, known, err := s.findPerson(ctx, actor, name)
	if err != nil {
		return Record{}, err
	}
	before := student.StudentRecord
	if err := change.applyTo(&student.StudentRecord); err != nil {
		return Record{}, err
	}
	if isInUnreachedClass := len(student.ClassIDs) > len(student.classes); isInUnreachedClass && overwrites(before, student.StudentRecord) {
		return Record{}, safe.Errorf("%s is in another teacher's class, so you can only fill in what their record lacks. An administrator can change the rest.", student.Player)
	}
	if change.ID != nil {
		if err := s.checkIDIsFree(ctx, student, known); err != nil {
			return Record{}, err
		}
	}
	return student.record(), s.store.SaveStudentRecord(ctx, student.PlayerID, student.StudentRecord)
}

func (p *person) record() Record {
	return Record{Student: studentOf(store.Student{PlayerID: p.PlayerID, Player: p.Player, StudentRecord: p.StudentRecord}), Classes: p.classes}
}

// findPerson returns the player whom a teacher means by a name, and all the students whom the teacher reaches.
func (s *Service) findPerson(ctx context.Context, actor access.Actor, name string) (*person, []*person, error) {
	who, err := s.accounts.Find(ctx, actor, name)
	if err != nil {
		return nil, nil, err
	}
	known, err := s.knownTo(ctx, actor)
	if err != nil {
		return nil, nil, err
	}
	if at := slices.IndexFunc(known, func(p *person) bool { return p.PlayerID == who.ID }); at >= 0 {
		return known[at], known, nil
	}
	record, err := s.store.StudentRecord(ctx, who.ID)
	return newPerson(store.KnownStudent{PlayerID: who.ID, Player: who.Name, StudentRecord: record}), known, err
}

func (c RecordChange) applyTo(record *store.StudentRecord) error {
	for _, field := range []struct {
		term, name    string
		typed, stored *string
	}{{"name", "real name", c.RealName, &record.RealName}, {"id", "ID", c.ID, &record.StudentID}, {"email", "e-mail address", c.Email, &record.Email}} {
		if field.typed == nil {
			continue
		}
		*field.stored = strings.Join(strings.Fields(styled.Clean(*field.typed)), " ")
		if utf8.RuneCountInString(*field.stored) > maxRecordText {
			return badTerm(field.term, "That %s is too long. The limit is %d characters.", field.name, maxRecordText)
		}
	}
	switch {
	case c.RealName != nil && record.RealName != "" && !strings.ContainsFunc(record.RealName, unicode.IsLetter):
		return badTerm("name", "%q does not look like a name.", record.RealName).withAdvice("To set an ID, put --id before it.")
	case c.Email != nil && !emailShape.MatchString(record.Email):
		return badTerm("email", "%q is not an e-mail address.", record.Email)
	}
	return nil
}

// overwrites reports whether a record has lost or changed a real name, an ID or an e-mail address that it had.
func overwrites(before, after store.StudentRecord) bool {
	changed := func(was, is string) bool { return was != "" && was != is }
	return changed(before.RealName, after.RealName) || changed(before.StudentID, after.StudentID) || changed(before.Email, after.Email)
}

// checkIDIsFree refuses an ID that a classmate has in any of the student's classes, since a gradebook
// could not tell them apart. It names the classmate only if they share one of the teacher's classes.
func (s *Service) checkIDIsFree(ctx context.Context, student *person, known []*person) error {
	for _, other := range known {
		if other != student && overlap(other.classes, student.classes) && roster.SameID(other.StudentID, student.StudentID) {
			return badTerm("id", "%s, who is in the same class, has the ID %s.", other.Player, other.StudentID).
				withAdvice("If they are one student, type: merge %s %s", student.Player, other.Player)
		}
	}
	all, err := s.store.KnownStudents(ctx)
	for _, other := range all {
		if other.PlayerID != student.PlayerID && overlap(other.ClassIDs, student.ClassIDs) && roster.SameID(other.StudentID, student.StudentID) {
			return badTerm("id", "A classmate of %s in another teacher's class has that ID. Ask an administrator to check it.", student.Player)
		}
	}
	return err
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(each string) bool { return slices.Contains(b, each) })
}
