// Package roster reads a class list that was saved from a spreadsheet or a learning
// platform.
//
// [Read] parses the file. It detects the separator and the header (table.go), works out
// which columns hold names and IDs (columns.go), and skips rows that are not students. When
// a file is ambiguous, Read reports the line instead of guessing.
package roster

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"warren/games"
)

const (
	// MaxStudents is the maximum number of students in one roster.
	MaxStudents = 1000
	// maxText is the maximum number of characters in a name or an ID.
	maxText = 100
)

// A Student is one row of a roster.
type Student struct {
	// Name has the given name first, if the roster shows which part that is.
	Name, ID string
	Email    string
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
	// Skipped holds the numbers of the lines that added no student, apart from empty lines
	// and the header.
	Skipped []int
	// SkippedRows describes the same rows.
	SkippedRows []SkippedRow
	// NameColumns, IDColumn and EmailColumn are the headings of the columns that were used. They
	// are empty if the file has no such column.
	NameColumns           []string
	IDColumn, EmailColumn string
}

// Read parses a roster file. Its error is a [games.Problem] that names the line.
func Read(f games.File) (Roster, error) {
	t, err := readTable(f)
	if err != nil {
		return Roster{}, err
	}
	r := Roster{Skipped: t.titleLines}
	byID := map[string]Student{}
	for _, row := range t.rows {
		if t.shouldSkip(row, len(r.Students) == 0) {
			r.Skipped = append(r.Skipped, row.line)
			continue
		}
		student, cause := t.student(row)
		earlier, repeated := byID[student.ID]
		switch {
		case cause != "":
		case repeated && earlier == student: // a platform lists a student once for each group
			r.Skipped = append(r.Skipped, row.line)
			continue
		case repeated:
			cause = fmt.Sprintf("the ID %s is also that of %s", student.ID, earlier.Name)
		case len(r.Students) == MaxStudents:
			cause = fmt.Sprintf("there are too many students: the limit is %d", MaxStudents)
		}
		if cause != "" {
			return Roster{}, games.Problem{File: f.Name, Line: row.line, Cause: cause}
		}
		if student.ID != "" {
			byID[student.ID] = student
		}
		r.Students = append(r.Students, student)
	}
	if len(r.Students) == 0 {
		return Roster{}, games.Problem{File: f.Name, Line: 1, Cause: "there are no students in this file"}
	}
	return r, nil
}

var (
	// gradebookRow matches the other things that gradebooks and spreadsheets put in the name
	// column, such as "Points Possible", totals and rows of dashes.
	gradebookRow = regexp.MustCompile(`(?i)^(points( possible)?|date|student, test|(class |overall )?average|(grand )?total\b.*|#.*|[^\pL\pN]+)$`)
	notAName     = regexp.MustCompile(`^[\d\s.,/-]*$|[:;]|\S@\S`)
	roundedID    = regexp.MustCompile(`^\d[.,]\d+[Ee]\+\d+$`)
	nameSuffix   = regexp.MustCompile(`(?i)^(jr|sr|ii|iii|iv)\.?$`)
)

// shouldSkip reports whether a row is an extra heading, a total or a similar row that is not
// a student. atTop is true until the first student has been read.
func (t *table) shouldSkip(r row, atTop bool) bool {
	name := strings.TrimSpace(r.cell(t.columns[fullName]) + " " + r.cell(t.columns[givenName]) + " " + r.cell(t.columns[familyName]))
	switch {
	case name == "":
		return atTop && r.cell(t.columns[studentID]) == "" // a second row of headings
	case gradebookRow.MatchString(name):
		return true
	}
	return t.header != nil && slices.Equal(r.cells, t.header)
}

// student returns the student in a row. If the row is invalid, cause says why.
func (t *table) student(r row) (_ Student, cause string) {
	name := cmp.Or(strings.TrimSpace(r.cell(t.columns[givenName])+" "+r.cell(t.columns[familyName])), givenFirst(r.cell(t.columns[fullName])))
	if len(t.header) == 1 && len(r.cells) == 2 {
		name = givenFirst(strings.Join(r.cells, ", ")) // Last, First typed without quotes
	} else if t.header != nil && len(r.cells) > t.width {
		return Student{}, "this row has more cells than the header: put quotes round a name that holds a comma"
	}
	s := Student{Name: name, ID: r.cell(t.columns[studentID])}
	switch {
	case s.Name == "":
		cause = "this row has no name"
	case utf8.RuneCountInString(s.Name) > maxText || utf8.RuneCountInString(s.ID) > maxText:
		cause = fmt.Sprintf("the name or ID is too long: the limit is %d characters", maxText)
	case notAName.MatchString(s.Name):
		cause = fmt.Sprintf("%q does not look like a name: correct or delete this row", s.Name)
	case roundedID.MatchString(s.ID):
		cause = fmt.Sprintf("a spreadsheet has rounded the ID to %s: format that column as text", s.ID)
	}
	return s, cause
}

// givenFirst turns "Last, First" into "First Last". It leaves a name such as "Al Ho, Jr" unchanged.
func givenFirst(name string) string {
	last, first, found := strings.Cut(name, ",")
	first = strings.TrimSpace(first)
	if !found || nameSuffix.MatchString(first) {
		return name
	}
	return strings.TrimSpace(first + " " + strings.TrimSpace(last))
}
