package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"warren/games"
)

// The kinds of column. They are indices into columns and headings.
const (
	fullName = iota
	givenName
	familyName
	studentID
)

// columns holds the position in a row of each kind of column, or -1 if the file does not have it.
type columns [4]int

var noColumns = columns{-1, -1, -1, -1}

// headings lists the recognised headings for each kind of column, in lower case and without
// spaces or punctuation. If a file has two from one list, the one that is earlier in the
// list is used.
var headings = [4][]string{
	fullName: strings.Fields(`fullname studentname studentsname studentfullname pupilname learnername lastfirst namelastfirst lastnamefirstname
		sortablename name names student students pupil pupils learner participant displayname nom nombre naam`),
	givenName: strings.Fields(`firstname firstnames studentfirstname givenname givennames forename forenames legalforename first given fname
		vorname prénom prenom voornaam`),
	familyName: strings.Fields(`lastname studentlastname surname legalsurname familyname last family lname
		nachname familienname nomdefamille apellido apellidos achternaam`),
	studentID: strings.Fields(`studentid studentnumber studentno idnumber sisuserid sisid orgdefinedid pupilid candidatenumber admissionnumber
		rollnumber rollno matrikelnummer userid id`),
}

func (c columns) hasName() bool { return c[fullName] >= 0 || c[givenName] >= 0 || c[familyName] >= 0 }

// count returns the number of kinds of column that were found.
func (c columns) count() int {
	return len(slices.DeleteFunc(c[:], func(place int) bool { return place < 0 }))
}

// parseHeader treats a row as a header and finds the columns in it. If a heading that it
// uses appears more than once, it also returns that heading as duplicate.
func parseHeader(cells []string) (c columns, duplicate string) {
	keys := make([]string, len(cells))
	for i, cell := range cells {
		keys[i] = strings.Join(strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r)
		}), "")
	}
	c = noColumns
	for kind, known := range headings {
		if i := slices.IndexFunc(known, func(heading string) bool { return slices.Contains(keys, heading) }); i >= 0 {
			c[kind] = slices.Index(keys, known[i])
			if slices.Contains(keys[c[kind]+1:], known[i]) {
				duplicate = cells[c[kind]]
			}
		}
	}
	if c[fullName] < 0 || (c[givenName] < 0) == (c[familyName] < 0) {
		return c, duplicate
	}
	// The header has a full name and just one half of a name. If the full name's heading is
	// only "Name", that column is really the other half. Otherwise the half is ignored.
	if !slices.Contains([]string{"name", "nom", "nombre", "naam"}, keys[c[fullName]]) {
		return columns{c[fullName], -1, -1, c[studentID]}, duplicate
	}
	if c[givenName] < 0 {
		return columns{-1, c[fullName], c[familyName], c[studentID]}, duplicate
	}
	return columns{-1, c[givenName], c[fullName], c[studentID]}, duplicate
}

var (
	titleWord   = regexp.MustCompile(`(?i)\d|\b(class|roster|list|register|students|course|group)\b`)
	looksLikeID = regexp.MustCompile(`^[^\s@]*\d[^\s@]*$`)
)

// inferColumns works out the columns of a file that has no header. Every row must clearly
// hold one name, and perhaps an ID and an email address, in the same positions. It returns
// the zero Problem on success.
func (t *table) inferColumns(lines []string) games.Problem {
	for i := range t.rows {
		r := &t.rows[i]
		// Rejoin a name that was typed as Last, First without quotes.
		if len(r.cells) == 2 && t.separator == ',' && strings.Contains(lines[r.line-1], ", ") && !strings.ContainsAny(lines[r.line-1], `"@0123456789`) {
			r.cells = []string{strings.Join(r.cells, ", ")}
		}
		c, certain := guessColumns(r.cells)
		if i == 0 {
			t.columns = c
		}
		if !certain || c != t.columns {
			return games.Problem{Line: r.line, Cause: `cannot tell whether this is a student, or which cell is which: ` +
				`above the students, add a header such as "Name" or "First name,Last name,ID"`}
		}
	}
	return games.Problem{}
}

// guessColumns finds the name and ID in one row from what the cells look like. certain is
// false if the row has no name, has two names or IDs, or looks like a title.
func guessColumns(cells []string) (c columns, certain bool) {
	c = noColumns
	for i, cell := range cells {
		kind := fullName
		switch {
		case cell == "" || strings.Contains(cell, "@"):
			continue
		case looksLikeID.MatchString(cell):
			kind = studentID
		case titleWord.MatchString(cell):
			return c, false
		}
		if c[kind] >= 0 {
			return c, false
		}
		c[kind] = i
	}
	return c, c.hasName()
}
