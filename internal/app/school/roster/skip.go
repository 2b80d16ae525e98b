package roster

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"warren/internal/text/styled"
)

// A verdict says what becomes of a row. At most one of its fields is set.
type verdict struct {
	// skip is why the row is not a student, and refusal is why the file cannot be imported.
	skip, refusal string
}

var isStudent = verdict{}

func refuse(format string, args ...any) verdict {
	return verdict{refusal: fmt.Sprintf(format, args...)}
}

func doubt(name string) verdict {
	return refuse("cannot tell whether %s is a student: delete this row, or give the student an ID or an e-mail address", quote(name))
}

// quote returns a cell as a message may show it.
func quote(cell string) string { return fmt.Sprintf("%q", styled.Shorten(cell, 60)) }

// judge decides whether a row is a student. The first test that has an opinion decides.
func (t *table) judge(r row) verdict {
	for _, test := range []func(row) verdict{t.judgeHeading, t.judgeLabel, t.judgeLoneCell, t.judgeShape, t.judgeStatus, t.judgeRole} {
		if v := test(r); v != isStudent {
			return v
		}
	}
	if r.hidden {
		return refuse("this row is hidden, so it may not be meant for this class: show it or delete it")
	}
	return isStudent
}

// isHeading reports whether a row has headings where it should have a name.
func (t *table) isHeading(r row) bool {
	found := false
	for _, kind := range nameKinds {
		if cell := t.cell(r, kind); cell != "" {
			if found = nameHeadings.has(keyOf(cell)); !found {
				return false
			}
		}
	}
	return found
}

// judgeHeading skips a repeated header, and refuses one whose columns are in other places.
func (t *table) judgeHeading(r row) verdict {
	if len(r.filled()) == 1 || !slices.ContainsFunc(r.cells[:min(len(r.cells), headingSearchCells)], isNameHeading) {
		return isStudent
	}
	c := parseHeader(headingKeys(r.cells))
	switch {
	case t.isHeading(r) && c.isPartOf(parseHeader(t.keys)):
		return verdict{skip: "a repeated header"}
	case t.isHeading(r) || (c.hasName() && c.count() > 1):
		return refuse("this looks like the header of a second table, with other columns: keep one table in the file")
	}
	return isStudent
}

// headingSearchCells is how many of a row's cells are searched for the heading of a name.
const headingSearchCells = 12

func isNameHeading(cell string) bool { return !hasDigit(cell) && nameHeadings.has(keyOf(cell)) }

var (
	// noLetters matches a row of dashes, and comment a comment but not a spreadsheet's error such as #N/A.
	noLetters = regexp.MustCompile(`^[^\pL\pN]+$`)
	comment   = regexp.MustCompile(`^#([^A-Z]|[A-Z][a-z ]|$)`)
	// formula matches a spreadsheet's formula that has no letters, such as =1+1.
	formula = regexp.MustCompile(`^[=+]\PL+$`)
	// labelled matches "Teacher: Ms Lee" and "Ann Lee (teacher)", and captures the label.
	labelled = regexp.MustCompile(`^([^:]+):|\(([^()]+)\)$`)
)

// judgeLabel skips the rows that gradebooks add, such as "Points Possible", and those of staff who are labelled as such.
func (t *table) judgeLabel(r row) verdict {
	s := t.student(r)
	label := s.Name
	if label == "" {
		label = r.filled()[0]
	}
	words := wordsOf(label)
	tag := labelled.FindStringSubmatch(label)
	switch {
	case testStudents.has(keyOf(label)):
		return verdict{skip: "the platform's test student"}
	case tag != nil && otherRoles.has(keyOf(tag[1]+tag[2])):
		return verdict{skip: "not a student"}
	case s.Email != "":
	case isLabel(words), labelsOrNames.has(strings.ToLower(label)) && s.ID == "" && t.hasDetails():
		return verdict{skip: "a gradebook's dates, points or totals"}
	case labelsOrNames.has(strings.ToLower(label)) && s.ID == "":
		return doubt(label)
	case comment.MatchString(label), noLetters.MatchString(label) && s.ID == "", noLetters.MatchString(strings.Join(r.cells, "")):
		return verdict{skip: "a comment or a ruled line"}
	case s.ID == "" && tag != nil && tag[1] != "" && (isLabel(wordsOf(tag[1])) || groupWords.has(keyOf(tag[1]))):
		return verdict{skip: "a title"}
	case s.ID == "" && formula.MatchString(label):
		return refuse("%s looks like a formula, not a name: correct or delete this row", quote(label))
	case s.ID == "" && isDate(words):
		return verdict{skip: "a date"}
	}
	return isStudent
}

func isLabel(words []string) bool {
	return gradebookLabels.has(strings.Join(words, "-")) || (len(words) > 0 && totalWords.has(words[0]))
}

// isDate reports whether words are a date, such as 5 May or 2026-05-01.
func isDate(words []string) bool {
	return len(words) > 1 && slices.ContainsFunc(words, hasDigit) &&
		all(words, func(word string) bool { return dateWords.has(word) || dayOrYear.MatchString(word) })
}

var (
	dayOrYear = regexp.MustCompile(`^\d{1,4}(st|nd|rd|th|er)?$`)
	// classCode matches the name of a class such as 7B.
	classCode = regexp.MustCompile(`^\d{1,2} ?\pL{1,3}\d?$`)
)

func all(words []string, test func(string) bool) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !test(word) })
}

// judgeLoneCell judges a row that has only one cell, which may be a student of whom nothing else
// is known, or the title of the rows below it.
func (t *table) judgeLoneCell(r row) verdict {
	cells := r.filled()
	if len(cells) > 1 {
		return isStudent
	}
	cell, words := cells[0], wordsOf(cells[0])
	isOddlyShort := !t.hasOneWordNames && !strings.Contains(t.name(r), " ")
	isHalfName := t.cell(r, givenName)+t.cell(r, familyName) != "" && t.columns[givenName] >= 0 && t.columns[familyName] >= 0
	switch {
	case len(words) > 0 && all(words, staffTitles.has), len(words) == 1 && otherRoles.has(words[0]):
		return refuse("the rows under %s may not be students: delete this row and theirs", quote(cell))
	case isNameHeading(cell) || isTitle(words) || (classCode.MatchString(cell) && t.name(r) != ""):
		return verdict{skip: "a title"}
	case t.name(r) == "":
	case groupWords.hasAny(words), len(words) > 1 && honorifics.has(words[0]), t.hasDetails() && (isHalfName || isOddlyShort):
		return doubt(cell)
	}
	return isStudent
}

// isTitle reports whether words only name a group, as "Period 2", "Gruppe B" and "List of students" do.
func isTitle(words []string) bool {
	namesGroup := func(word string) bool { return groupWords.has(word) || numberedWords.has(word) }
	return (groupWords.hasAny(words) || (len(words) > 1 && numberedWords.hasAny(words))) && all(words, func(word string) bool {
		return namesGroup(word) || nameHeadings.has(word) || hasDigit(word) || len(word) == 1
	})
}

// hasDetails reports whether the table gives IDs or e-mail addresses.
func (t *table) hasDetails() bool { return t.columns[studentID] >= 0 || t.columns[emailAddress] >= 0 }

// isOneWordName reports whether a row has an ID or an address, and a name of only one word.
func (t *table) isOneWordName(r row) bool {
	s := t.student(r)
	return s.ID+s.Email != "" && len(strings.Fields(s.Name)) == 1 && !t.isHeading(r) && t.judgeLabel(r) == isStudent
}

// judgeShape refuses a row whose cells may be in the wrong columns, and skips one that identifies nobody.
func (t *table) judgeShape(r row) verdict {
	// In a sheet, a comma cannot have moved a cell, but a second cell may be the rest of the only column's name.
	overflows := t.header != nil && len(r.cells) > t.width && (t.separator != 0 || len(t.header) == 1)
	if overflows && (len(t.header) > 1 || !t.isUnquotedName(r)) {
		return refuse("this row has more cells than the header: give every column a heading, and in CSV put quotes round a name that holds a comma")
	}
	switch s := t.student(r); {
	case s.ID+s.Email+s.PlatformID+s.SISLoginID != "":
	case s.Name == "":
		return verdict{skip: "no name, ID or e-mail address"}
	case t.columns[platformID] >= 0: // Canvas gives every student an ID
		return doubt(s.Name)
	}
	return isStudent
}

// judgeStatus skips a student whom the platform marks as having left.
func (t *table) judgeStatus(r row) verdict {
	for _, test := range []struct {
		kind    int
		hasLeft vocabulary
	}{{status, leftStatuses}, {enabled, disabled}, {enrollStatus, leftCodes}} {
		// The code -1 means that a student has yet to arrive.
		if cell := t.cell(r, test.kind); test.hasLeft.has(keyOf(cell)) && cell != "-1" {
			return verdict{skip: t.heading(test.kind) + " is " + quote(cell)}
		}
	}
	return isStudent
}

var (
	// disabled holds OneRoster's "false", and what spreadsheets turn it into.
	disabled = newVocabulary(`false 0 falsch faux falso onwaar`)
	// leftCodes are PowerSchool's codes for inactive, transferred, graduated and historical.
	leftCodes = newVocabulary(`1 2 3 4`)
)

// judgeRole skips staff and parents, and refuses a role that could be either theirs or a student's.
func (t *table) judgeRole(r row) verdict {
	cell := t.cell(r, role)
	words := wordsOf(cell)
	switch student, other := studentRoles.hasAny(words), otherRoles.hasAny(words); {
	case len(words) == 0 || (student && !other):
		return isStudent
	case other && !student:
		return verdict{skip: t.heading(role) + " is " + quote(cell)}
	}
	return refuse(`cannot tell whether the role %s is a student's: change it to "student" or "staff", or rename the column %s`,
		quote(cell), quote(t.heading(role)))
}
