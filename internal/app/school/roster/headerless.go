package roster

import (
	"regexp"
	"strings"

	"warren/games"
)

var looksLikeID = regexp.MustCompile(`^[^\s@]*\d[^\s@]*$`)

// inferColumns works out the columns of a file that has no header. Every row must clearly
// hold one name, and perhaps an ID and an email address, in the same positions.
func (t *table) inferColumns() *games.Problem {
	for i := range t.rows {
		r := &t.rows[i]
		if t.isUnquotedName(*r) && strings.Contains(r.text, ", ") && !strings.Contains(r.text, `"`) {
			r.cells = []string{strings.Join(r.cells, ", ")}
		}
		c, certain := guessColumns(r.cells)
		if i == 0 {
			t.columns = c
		}
		// Some rows may lack an address.
		if c[emailAddress] < 0 || t.columns[emailAddress] < 0 {
			c[emailAddress] = max(c[emailAddress], t.columns[emailAddress])
			t.columns[emailAddress] = c[emailAddress]
		}
		if !certain || c != t.columns {
			return problemAt(r.line, `cannot tell whether this is a student, or which cell is which: `+
				`above the students, add a header such as "Name" or "First name,Last name,ID"`)
		}
	}
	return nil
}

// guessColumns finds the name, ID and address in one row from what the cells look like. certain
// is false if the row has no name, has two of anything, or looks like a title.
func guessColumns(cells []string) (c columns, certain bool) {
	c = noColumns
	for i, cell := range cells {
		kind := fullName
		switch {
		case cell == "":
			continue
		case strings.Contains(cell, "@"):
			kind = emailAddress
		case looksLikeID.MatchString(cell):
			kind = studentID
		case hasDigit(cell) || groupWords.hasAny(wordsOf(cell)):
			return c, false
		}
		if c[kind] >= 0 {
			return c, false
		}
		c[kind] = i
	}
	return c, c.hasName()
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
