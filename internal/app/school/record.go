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
	return student.record(), nil
}

// CorrectRecord changes the record of the player who has a name, in all of their classes.
func (s *Service) CorrectRecord(ctx context.Context, actor access.Actor, name string, change RecordChange) (Record, error) {
	student, known, err := s.findPerson(ctx, actor, name)
	if err != nil {
		return Record{}, err
	}
	if err := change.applyTo(&student.StudentRecord); err != nil {
		return Record{}, err
	}
	if change.ID != nil {
		if err := checkIDIsFree(student, known); err != nil {
			return Record{}, err
		}
	}
	return student.record(), s.store.SaveStudentRecord(ctx, student.PlayerID, student.StudentRecord)
}

func (p *person) record() Record {
	return Record{studentOf(store.Student{PlayerID: p.PlayerID, Player: p.Player, StudentRecord: p.StudentRecord}), p.classes}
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
		name          string
		typed, stored *string
	}{{"real name", c.RealName, &record.RealName}, {"ID", c.ID, &record.StudentID}, {"e-mail address", c.Email, &record.Email}} {
		if field.typed == nil {
			continue
		}
		*field.stored = strings.Join(strings.Fields(styled.Clean(*field.typed)), " ")
		if utf8.RuneCountInString(*field.stored) > maxRecordText {
			return safe.Errorf("That %s is too long. The limit is %d characters.", field.name, maxRecordText)
		}
	}
	switch {
	case c.RealName != nil && record.RealName != "" && !strings.ContainsFunc(record.RealName, unicode.IsLetter):
		return safe.Errorf("%q does not look like a name. To set an ID, put --id before it.", record.RealName)
	case c.Email != nil && !emailShape.MatchString(record.Email):
		return safe.Errorf("%q is not an e-mail address.", record.Email)
	}
	return nil
}

// checkIDIsFree refuses an ID that one of the student's classmates has, since a gradebook could not tell them apart.
func checkIDIsFree(student *person, known []*person) error {
	for _, other := range known {
		isClassmate := slices.ContainsFunc(other.classes, func(class string) bool { return slices.Contains(student.classes, class) })
		if other != student && isClassmate && roster.SameID(other.StudentID, student.StudentID) {
			return safe.Errorf("%s, who is in the same class, has the ID %s. If they are one student, type: merge %s %s",
				other.Player, other.StudentID, student.Player, other.Player)
		}
	}
	return nil
}
