package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"warren/games"
)

// What a column may hold.
const (
	whole = iota
	given
	family
	id
)

// columns gives the place of each, or -1.
type columns [4]int

var noColumns = columns{-1, -1, -1, -1}

// headings are in small letters alone. Where a file has two, the earlier wins.
var headings = [4][]string{
	whole: strings.Fields(`fullname studentname studentsname studentfullname pupilname learnername lastfirst namelastfirst lastnamefirstname
		sortablename name names student students pupil pupils learner participant displayname nom nombre naam`),
	given: strings.Fields(`firstname firstnames studentfirstname givenname givennames forename forenames legalforename first given fname
		vorname prénom prenom voornaam`),
	family: strings.Fields(`lastname studentlastname surname legalsurname familyname last family lname
		nachname familienname nomdefamille apellido apellidos achternaam`),
	id: strings.Fields(`studentid studentnumber studentno idnumber sisuserid sisid orgdefinedid pupilid candidatenumber admissionnumber
		rollnumber rollno matrikelnummer userid id`),
}

func (c columns) hasName() bool { return c[whole] >= 0 || c[given] >= 0 || c[family] >= 0 }

func (c columns) count() int {
	return len(slices.DeleteFunc(c[:], func(place int) bool { return place < 0 }))
}

// columnsOf reads a row as a header. twice is a heading that it needs, and that is repeated.
func columnsOf(cells []string) (c columns, twice string) {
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
				twice = cells[c[kind]]
			}
		}
	}
	if c[whole] < 0 || (c[given] < 0) == (c[family] < 0) {
		return c, twice
	}
	// Beside one half of a name, a plain "Name" is the other half.
	if !slices.Contains([]string{"name", "nom", "nombre", "naam"}, keys[c[whole]]) {
		return columns{c[whole], -1, -1, c[id]}, twice
	}
	if c[given] < 0 {
		return columns{-1, c[whole], c[family], c[id]}, twice
	}
	return columns{-1, c[given], c[whole], c[id]}, twice
}

var (
	titleWord = regexp.MustCompile(`(?i)\d|\b(class|roster|list|register|students|course|group)\b`)
	idShape   = regexp.MustCompile(`^[^\s@]*\d[^\s@]*$`)
)

// inferColumns reads a file with no header, where every row must plainly be
// one name, and perhaps an ID and an email address.
func (t *table) inferColumns(lines []string) games.Problem {
	for i := range t.rows {
		r := &t.rows[i]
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

func guessColumns(cells []string) (c columns, certain bool) {
	c = noColumns
	for i, cell := range cells {
		kind := whole
		switch {
		case cell == "" || strings.Contains(cell, "@"):
			continue
		case idShape.MatchString(cell):
			kind = id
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
