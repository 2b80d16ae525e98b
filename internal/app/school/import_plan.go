package school

import (
	"cmp"
	"context"
	"slices"

	"warren/internal/app/school/roster"
	"warren/internal/play/attempt"
	"warren/internal/store"
)

// An Import is the result of importing a roster.
type Import struct {
	// Handout has a slip for each new student.
	Handout
	// Existing counts the roster's students who were in the class already. Corrected
	// counts the students whose real name or ID was changed or filled in.
	Existing, Corrected int
	// Joined lists the students who had a player already, and were added to the class. They keep their passes.
	Joined []Joiner
	// Differences lists what the roster says that a record did not.
	Differences []Difference
	// Guessed lists the students who were told from a namesake only by the order of the rows.
	Guessed []Student
	// Absent lists the members who are not on the roster. They stay in the class.
	Absent []Student
	// Duplicates is what [Service.Duplicates] returns after the import, and any new student who may
	// be an absent member with a new ID.
	Duplicates []Duplicate

	// These are as in [roster.Roster].
	NameColumns           []string
	IDColumn, EmailColumn string
	SkippedRows           []roster.SkippedRow
}

// A Joiner is a student whom an import recognised from outside the class.
type Joiner struct {
	Student
	// Classes names the teacher's other classes that they are in.
	Classes []string
	// Returned is true if they had been dropped or moved from this class.
	Returned bool
}

// A Difference is a name, ID or e-mail address on which a roster and a record disagree.
type Difference struct {
	// Field is "name", "ID" or "e-mail".
	Player, Field, Stored, Listed string
	// Kept is true if the stored value stays, because another class uses it.
	Kept bool
}

// An importPlan is an import that is worked out but not yet made. Its slips, which are
// in the order of changes.New, have no passes.
type importPlan struct {
	Import
	changes store.RosterChanges
}

// newImportPlan compares a roster with the known students, whom it updates to what they would be afterwards.
func newImportPlan(ctx context.Context, names *namer, class Class, members []Student, known []*person, list roster.Roster) (importPlan, error) {
	showAsInClass(members, known)
	matches, err := matchStudents(class, list.Students, known)
	if err != nil {
		return importPlan{}, err
	}
	plan := importPlan{
		Import:  Import{NameColumns: list.NameColumns, IDColumn: list.IDColumn, EmailColumn: list.EmailColumn, SkippedRows: list.SkippedRows},
		changes: store.RosterChanges{ExpectedSize: len(members)},
	}
	listed, oldCount := map[string]bool{}, len(known)
	for _, m := range matches {
		student := store.Student{StudentRecord: m.record(class), Section: m.section}
		if m.student == nil {
			name, err := names.next(ctx, student.RealName)
			if err != nil {
				return importPlan{}, err
			}
			student.PlayerID, student.Player = attempt.NewID(), name.Text
			plan.changes.New = append(plan.changes.New, store.NewPlayer{ID: student.PlayerID, Name: name})
			plan.Slips = append(plan.Slips, Slip{Name: student.RealName, ID: student.StudentID, Player: student.Player})
			m.student = new(person)
			known = append(known, m.student)
		} else {
			student.PlayerID, student.Player = m.student.PlayerID, m.student.Player
			plan.reportMatch(class, m, student)
		}
		*m.student = *newPerson(store.KnownStudent{PlayerID: student.PlayerID, Player: student.Player, StudentRecord: student.StudentRecord, ClassIDs: []string{class.ID}})
		plan.changes.Students, listed[student.PlayerID] = append(plan.changes.Students, student), true
	}
	plan.Absent = slices.DeleteFunc(slices.Clone(members), func(member Student) bool { return listed[member.PlayerID] })
	plan.Duplicates = append(findDuplicates(class, known), renumbered(known, oldCount, plan.Absent)...)
	return plan, nil
}

// renumbered pairs new students, who follow the first oldCount known ones, with absent members who
// have the same name but another ID. That is how a roster looks if its IDs come from another system.
func renumbered(known []*person, oldCount int, absent []Student) (duplicates []Duplicate) {
	newcomers := indexBy(known[oldCount:], nameOf)
	for _, member := range known[:oldCount] {
		namesakes := newcomers[member.name]
		if len(namesakes) == 1 && conflict(namesakes[0].id, member.id) && !conflict(namesakes[0].email, member.email) &&
			slices.ContainsFunc(absent, func(s Student) bool { return s.PlayerID == member.PlayerID }) {
			duplicates = append(duplicates, Duplicate{Player: namesakes[0].Player, Into: member.Player, Why: "the same name, though their IDs differ"})
		}
	}
	return duplicates
}

// showAsInClass gives a class's members the name and ID that it shows for them. In
// data from the first release, those may differ from their records.
func showAsInClass(members []Student, known []*person) {
	byID := indexBy(known, func(p *person) string { return p.PlayerID })
	for _, member := range members {
		for _, p := range byID[member.PlayerID] {
			p.RealName, p.StudentID = cmp.Or(member.RealName, p.RealName), cmp.Or(member.StudentID, p.StudentID)
			shown := newPerson(p.KnownStudent)
			p.words, p.name, p.id = shown.words, shown.name, shown.id
		}
	}
}

// reportMatch notes what the import does to a student whom it has recognised.
func (result *Import) reportMatch(class Class, m match, after store.Student) {
	before := m.student
	if before.isIn(class) {
		result.Existing++
	} else {
		result.Joined = append(result.Joined, Joiner{studentOf(after), before.classes, before.wasIn(class)})
	}
	if m.guessed {
		result.Guessed = append(result.Guessed, studentOf(after))
	}
	if before.RealName != after.RealName || before.StudentID != after.StudentID {
		result.Corrected++
	}
	for _, d := range []Difference{
		{after.Player, "name", before.RealName, after.RealName, false},
		{after.Player, "ID", before.StudentID, after.StudentID, false},
		{after.Player, "e-mail", before.Email, after.Email, false},
	} {
		if conflict(d.Stored, d.Listed) {
			result.Differences = append(result.Differences, d)
		}
	}
	if conflict(m.row.id, roster.IDKey(after.StudentID)) {
		result.Differences = append(result.Differences, Difference{after.Player, "ID", before.StudentID, m.row.StudentID, true})
	}
}
