// Package roster reads a list of students as a spreadsheet or a learning
// platform saves it, and makes players of them.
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
	// MaxStudents is the most in one roster.
	MaxStudents = 1000
	// maxText is the most characters in a name or an ID.
	maxText = 100
)

// A Student is one row of a roster.
type Student struct {
	// Name has the given name first, where the roster tells which that is.
	Name, ID string
}

// A Roster is what a file holds.
type Roster struct {
	Students []Student
	// Skipped are the lines, besides empty ones and the header, that gave no student.
	Skipped []int
}

// Read reads a roster, or returns a [games.Problem].
func Read(f games.File) (Roster, error) {
	t, err := readTable(f)
	if err != nil {
		return Roster{}, err
	}
	r := Roster{Skipped: t.titles}
	byID := map[string]Student{}
	for _, row := range t.rows {
		if t.isNoStudent(row, len(r.Students) == 0) {
			r.Skipped = append(r.Skipped, row.line)
			continue
		}
		student, cause := t.student(row)
		twin, repeated := byID[student.ID]
		switch {
		case cause != "":
		case repeated && twin == student: // a platform lists a student once for each group
			r.Skipped = append(r.Skipped, row.line)
			continue
		case repeated:
			cause = fmt.Sprintf("the ID %s is also that of %s", student.ID, twin.Name)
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
	// gradebookRow matches what gradebooks and spreadsheets put among the names, and ruled lines.
	gradebookRow = regexp.MustCompile(`(?i)^(points( possible)?|date|student, test|(class |overall )?average|(grand )?total\b.*|#.*|[^\pL\pN]+)$`)
	notAName     = regexp.MustCompile(`^[\d\s.,/-]*$|[:;]|\S@\S`)
	roundedID    = regexp.MustCompile(`^\d[.,]\d+[Ee]\+\d+$`)
	nameSuffix   = regexp.MustCompile(`(?i)^(jr|sr|ii|iii|iv)\.?$`)
)

func (t *table) isNoStudent(r row, atTop bool) bool {
	name := strings.TrimSpace(r.cell(t.columns[whole]) + " " + r.cell(t.columns[given]) + " " + r.cell(t.columns[family]))
	switch {
	case name == "":
		return atTop && r.cell(t.columns[id]) == "" // a second row of headings
	case gradebookRow.MatchString(name):
		return true
	}
	return t.header != nil && slices.Equal(r.cells, t.header)
}

// student gives a row's, or why it has none.
func (t *table) student(r row) (_ Student, cause string) {
	name := cmp.Or(strings.TrimSpace(r.cell(t.columns[given])+" "+r.cell(t.columns[family])), givenFirst(r.cell(t.columns[whole])))
	if len(t.header) == 1 && len(r.cells) == 2 {
		name = givenFirst(strings.Join(r.cells, ", ")) // typed without quotes
	} else if t.header != nil && len(r.cells) > t.width {
		return Student{}, "this row has more cells than the header: put quotes round a name that holds a comma"
	}
	s := Student{Name: name, ID: r.cell(t.columns[id])}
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

// givenFirst turns "Last, First" round.
func givenFirst(name string) string {
	last, first, found := strings.Cut(name, ",")
	if first = strings.TrimSpace(first); !found || nameSuffix.MatchString(first) {
		return name
	}
	return strings.TrimSpace(first + " " + strings.TrimSpace(last))
}
