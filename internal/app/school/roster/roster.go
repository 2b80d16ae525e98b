// Package roster reads a class list that was saved from a spreadsheet or a learning
// platform.
//
// [Read] splits the file into rows (csv.go, workbook.go), finds the header (table.go), works
// out which columns hold what (columns.go, headerless.go), and skips the rows that are not
// students (skip.go). When a file is ambiguous, Read reports the line instead of guessing.
package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"warren/games"
)

const (
	// MaxStudents is the maximum number of students in one roster.
	MaxStudents = 1000
	// maxText is the maximum number of characters in a name, an ID or another cell that is kept.
	// Longer lists of sections are shortened to fit.
	maxText = 100
)

// A Student is one row of a roster.
type Student struct {
	// Name has the given name first, if the roster shows which part that is.
	Name, ID string
	// Email is empty unless the row has a valid address.
	Email string
	Platform
}

// A Platform holds the columns by which a learning platform knows a student. They are
// kept so that an export can give them back.
type Platform struct {
	// PlatformID is the platform's own number for the student, such as Canvas's ID.
	PlatformID, SISUserID, SISLoginID, Section string
}

// A SkippedRow is a row that added no student.
type SkippedRow struct {
	Line int
	// Text is the row as the file has it, and Why says why it was skipped.
	Text, Why string
}

// A Roster is the result of reading a roster file.
type Roster struct {
	Students []Student
	// SkippedRows are the rows that added no student, apart from empty ones and the header.
	SkippedRows []SkippedRow
	// NameColumns, IDColumn and EmailColumn are the headings of the columns that were used. They
	// are empty if the file has no such column.
	NameColumns           []string
	IDColumn, EmailColumn string
}

// Read parses a roster, which is CSV or an .xlsx workbook. Its error is a [games.Problem]
// that names the line.
func Read(f games.File) (Roster, error) {
	read := readCSV
	if isWorkbook(f.Data) {
		read = readWorkbook
	}
	r, problem := read(f)
	if problem != nil {
		problem.File = f.Name
		return Roster{}, *problem
	}
	return r, nil
}

func problemAt(line int, cause string) *games.Problem {
	return &games.Problem{Line: line, Cause: cause}
}

// roster reads the students in a table.
func (t *table) roster() (Roster, *games.Problem) {
	if problem := t.findColumns(); problem != nil {
		return Roster{}, problem
	}
	t.hasOneWordNames = slices.ContainsFunc(t.rows, t.isOneWordName)
	r := Roster{IDColumn: t.heading(studentID), EmailColumn: t.heading(emailAddress)}
	for _, kind := range nameKinds {
		if heading := t.heading(kind); heading != "" {
			r.NameColumns = append(r.NameColumns, heading)
		}
	}
	for _, title := range t.titles {
		r.SkippedRows = append(r.SkippedRows, skipped(title, "above the header"))
	}
	list := studentList{byID: map[string]int{}, byEmail: map[string]int{}}
	for _, row := range t.rows {
		v := t.judge(row)
		if v == isStudent {
			v = list.add(row.line, t.student(row))
		}
		if v.refusal != "" {
			return Roster{}, problemAt(row.line, v.refusal)
		}
		if v.skip != "" {
			r.SkippedRows = append(r.SkippedRows, skipped(row, v.skip))
		}
	}
	for _, row := range t.laterRows {
		r.SkippedRows = append(r.SkippedRows, skipped(row, "after the list of participants"))
	}
	if len(list.students) == 0 {
		return Roster{}, problemAt(1, "there are no students in this file")
	}
	r.Students = list.students
	return r, nil
}

// A studentList collects students, and notices one who is listed again.
type studentList struct {
	students []Student
	lines    []int
	// byID and byEmail hold indices into students. Neither has the empty key.
	byID, byEmail map[string]int
}

// add adds a valid student who is not yet in the list. A platform may list a student once for each
// group or assignment, and a later row then only supplies an ID or an address that was missing.
func (l *studentList) add(line int, s Student) verdict {
	if cause := s.check(); cause != "" {
		return verdict{refusal: cause}
	}
	withID, knownID := l.byID[IDKey(s.ID)]
	withEmail, knownEmail := l.byEmail[strings.ToLower(s.Email)]
	switch {
	case knownID && !strings.EqualFold(l.students[withID].Name, s.Name):
		return refuse("the ID %s is also that of %s, on line %d", s.ID, l.students[withID].Name, l.lines[withID])
	case knownEmail && (l.students[withEmail].differsFrom(s) || (knownID && withID != withEmail)):
		return refuse("the e-mail address %s is also that of %s, on line %d, whose name or ID differs: give each student their own address, or none",
			s.Email, l.students[withEmail].Name, l.lines[withEmail])
	case knownID:
		return l.repeat(withID, s)
	case knownEmail:
		return l.repeat(withEmail, s)
	case len(l.students) == MaxStudents:
		return refuse("there are too many students: the limit is %d", MaxStudents)
	}
	l.students, l.lines = append(l.students, s), append(l.lines, line)
	l.index(len(l.students)-1, s)
	return isStudent
}

func (l *studentList) repeat(i int, s Student) verdict {
	first := &l.students[i]
	first.ID, first.Email = cmp.Or(first.ID, s.ID), cmp.Or(first.Email, s.Email)
	l.index(i, s)
	return verdict{skip: fmt.Sprintf("the same student as on line %d", l.lines[i])}
}

func (l *studentList) index(i int, s Student) {
	if s.ID != "" {
		l.byID[IDKey(s.ID)] = i
	}
	if s.Email != "" {
		l.byEmail[strings.ToLower(s.Email)] = i
	}
}

// names returns the roster's names in sorted order.
func (r Roster) names() []string {
	names := make([]string, len(r.Students))
	for i, s := range r.Students {
		names[i] = s.Name
	}
	slices.Sort(names)
	return names
}
