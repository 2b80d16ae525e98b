package school

import (
	"slices"
	"strings"

	"warren/internal/app/school/roster"
	"warren/internal/store"
)

// A match is one row of a roster, and the student whom it stands for.
type match struct {
	row     *person
	section string
	// student is nil if the row is somebody new.
	student *person
	// guessed is true if only a name matched, and the row's ID or e-mail might be a namesake's.
	guessed bool
}

// A matchRule is one way to recognise a student: they are among certain students, they have the
// same key as the row, and the row fits them.
type matchRule struct {
	among func(*person, Class) bool
	key   func(*person) string
	fits  func(row, student *person) bool
}

// matchRules returns the rules in the order that they are tried. The class's own members come
// first, so that a student who has two players is not given the second one in the same class.
func matchRules(class Class, rows, known []*person) []matchRule {
	byEmail, byMembersID := fitsEmail(rows, known), fitsMembersID(class, rows, known)
	return []matchRule{
		{(*person).isIn, emailOf, (*person).hasNameOf},
		{(*person).isIn, emailOf, byEmail},
		{(*person).isIn, idOf, (*person).hasNameOf},
		{(*person).isIn, idOf, byMembersID},
		{(*person).isIn, nameOf, fitsName},
		{(*person).wasIn, idOf, (*person).hasNameOf},
		{anywhere, emailOf, (*person).hasNameOf},
		{anywhere, emailOf, byEmail},
		{anywhere, idOf, fitsOutsidersID},
		{(*person).wasIn, nameOf, fitsName},
	}
}

func anywhere(*person, Class) bool { return true }

// fitsEmail accepts a changed name unless the row may be a brother or sister's, with a parent's
// address. Two players can be merged later, but one cannot be split.
func fitsEmail(rows, known []*person) func(row, student *person) bool {
	listed, stored := indexBy(rows, emailOf), indexBy(known, emailOf)
	return func(row, student *person) bool {
		if row.id != "" && student.id != "" {
			return row.id == student.id
		}
		isShared := len(listed[row.email]) > 1 || len(stored[row.email]) > 1
		return !isShared && (student.name == "" || row.mayBeRenamed(student))
	}
}

// fitsMembersID accepts a changed name if a word of it is left, and neither name is accounted for
// elsewhere. Otherwise the ID probably means two people, as when a list has been numbered afresh.
func fitsMembersID(class Class, rows, known []*person) func(row, member *person) bool {
	listed, stored := indexBy(rows, nameOf), indexBy(known, nameOf)
	return func(row, member *person) bool {
		if member.name == "" {
			return true
		}
		if len(listed[member.name]) > 0 || slices.ContainsFunc(stored[row.name], func(p *person) bool { return p.isIn(class) }) {
			return false
		}
		return firstWord(row) == firstWord(member) || row.sharesAWord(member) && !conflict(row.email, member.email)
	}
}

func fitsOutsidersID(row, student *person) bool {
	return row.hasNameOf(student) && !conflict(row.email, student.email)
}

func fitsName(row, student *person) bool {
	return !conflict(row.id, student.id) && !conflict(row.email, student.email)
}

// matchStudents finds the known student, if any, for each row of a class's roster. Each
// student matches at most one row.
func matchStudents(class Class, rows []roster.Student, known []*person) ([]match, error) {
	matches, listed := make([]match, len(rows)), make([]*person, len(rows))
	for i, row := range rows {
		matches[i] = match{section: row.Section, row: newPerson(store.KnownStudent{StudentRecord: store.StudentRecord{
			RealName: row.Name, StudentID: row.ID, Email: row.Email, PlatformID: row.PlatformID, SISUserID: row.SISUserID, SISLoginID: row.SISLoginID,
		}})}
		listed[i] = matches[i].row
	}
	taken := map[*person]bool{}
	for _, rule := range matchRules(class, listed, known) {
		index := indexBy(slices.DeleteFunc(slices.Clone(known), func(p *person) bool { return taken[p] || !rule.among(p, class) }), rule.key)
		// Names that differ only in accents or order may be two students', so every exact name goes first.
		for _, exact := range []bool{true, false} {
			for i := range matches {
				m := &matches[i]
				for _, p := range index[rule.key(m.row)] {
					if m.student == nil && !taken[p] && (!exact || strings.EqualFold(m.row.RealName, p.RealName)) && rule.fits(m.row, p) {
						m.student, taken[p] = p, true
					}
				}
			}
		}
	}
	markGuesses(class, matches, known)
	return matches, checkIDs(class, matches, known)
}

// markGuesses marks the matches that give an ID or an address to one of several namesakes on the strength of the name.
func markGuesses(class Class, matches []match, known []*person) {
	members, rows := map[string]int{}, map[string]int{}
	for _, p := range known {
		if p.isIn(class) || p.wasIn(class) {
			members[p.name]++
		}
	}
	for _, m := range matches {
		rows[m.row.name]++
	}
	for i, m := range matches {
		matches[i].guessed = m.student != nil && m.row.id+m.row.email != "" && !same(m.row.id, m.student.id) && !same(m.row.email, m.student.email) &&
			max(members[m.row.name], rows[m.row.name]) > 1
	}
}

// checkIDs refuses a roster that would give a member's ID to a second student in the class.
func checkIDs(class Class, matches []match, known []*person) error {
	holders := map[string]*person{}
	renumbered := map[*person]bool{}
	for _, m := range matches {
		renumbered[m.student] = m.student != nil && conflict(m.student.id, roster.IDKey(m.record(class).StudentID))
	}
	for _, p := range known {
		if p.id != "" && p.isIn(class) && !renumbered[p] {
			holders[p.id] = p
		}
	}
	for _, m := range matches {
		hasItAlready := m.student != nil && m.student.isIn(class) && m.student.id == m.row.id
		if holder := holders[m.row.id]; holder != nil && !hasItAlready {
			return badTerm("roster", "The roster gives the ID %s to %s, but in this class it belongs to %s. Nothing was imported. Correct the roster, or that student's record.",
				m.row.StudentID, m.row.RealName, holder.RealName).withAdvice("For the record, type: student %s --id ID REAL NAME", holder.Player)
		}
	}
	return nil
}

// record returns the record that the import gives to the row's student. A roster never erases
// anything. If the student is in another class too, it does not replace their ID or merely
// respell their name, since two rosters would then undo each other's changes.
func (m match) record(class Class) store.StudentRecord {
	if m.student == nil {
		return m.row.StudentRecord
	}
	old := m.student
	if old.inOthersClass { // another teacher's gradebook depends on the record too
		return old.Or(m.row.StudentRecord)
	}
	record := m.row.Or(old.StudentRecord)
	shared := slices.ContainsFunc(old.ClassIDs, func(id string) bool { return id != class.ID })
	if shared && same(m.row.name, old.name) {
		record.RealName = old.RealName
	}
	// Of two spellings of an ID the older stays, unless the newer has zeros that a spreadsheet had dropped.
	zeros, isLonger := strings.CutSuffix(record.StudentID, old.StudentID)
	if same(m.row.id, old.id) && (!isLonger || strings.Trim(zeros, "0") != "") || shared && conflict(m.row.id, old.id) {
		record.StudentID = old.StudentID
	}
	if same(m.row.email, old.email) {
		record.Email = old.Email
	}
	return record
}
