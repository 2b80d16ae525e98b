package roster

import (
	"cmp"
	"fmt"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"warren/internal/text/styled"
)

var (
	notAName   = regexp.MustCompile(`^[\d\s.,/-]*$|[:;]|\S@\S|#(N/A|[A-Z]+[!?])`)
	nameSuffix = regexp.MustCompile(`(?i)^(jn?r|sn?r|ii|iii|iv)\.?$`)
	roundedID  = regexp.MustCompile(`^\d([.,]\d+)?[Ee]\+\d+$`)
	// noID matches what people and spreadsheets write where they have no ID.
	noID = regexp.MustCompile(`(?i)^([-–—?.]+|#?n/a|na|none|null|tb[acd]|unknown)$`)
	// numericID matches a whole number that a program may have written with a fraction, or in groups. Groups
	// with points between them are left out, because some countries' IDs are really spelled so.
	numericID = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(?:[, ]\d{3})+)(?:[.,]00?)?$`)
	ungroup   = strings.NewReplacer(",", "", " ", "")
)

// student returns the student that a row would be.
func (t *table) student(r row) Student {
	return Student{
		Name: t.name(r), ID: cleanID(t.cell(r, studentID)), Email: addressIn(t.cell(r, emailAddress)),
		Platform: Platform{
			PlatformID: cleanID(t.cell(r, platformID)), SISUserID: cleanID(t.cell(r, sisUserID)), SISLoginID: t.cell(r, sisLoginID),
			Section: styled.Shorten(t.cell(r, section), maxText),
		},
	}
}

// name returns the name in a row, with the given name first.
func (t *table) name(r row) string {
	if len(t.header) == 1 && t.isUnquotedName(r) {
		return givenFirst(strings.Join(r.cells, ", "))
	}
	return cmp.Or(strings.TrimSpace(t.cell(r, givenName)+" "+t.cell(r, familyName)), givenFirst(t.cell(r, fullName)))
}

// isUnquotedName reports whether a row can be one name that was typed as Last, First without quotes.
func (t *table) isUnquotedName(r row) bool {
	parts := len(r.cells)
	if slices.ContainsFunc(r.cells, nameSuffix.MatchString) {
		parts--
	}
	return t.separator == ',' && len(r.cells) > 1 && parts <= 2 && !strings.ContainsAny(strings.Join(r.cells, ""), "@0123456789")
}

// givenFirst turns "Stone, Bob" into "Bob Stone". A suffix goes last, so "Stone, Jr., Bob" and
// "Stone, Bob, Jr." both become "Bob Stone, Jr.".
func givenFirst(name string) string {
	var parts, suffixes []string
	for part := range strings.SplitSeq(name, ",") {
		if part = strings.TrimSpace(part); len(parts) > 0 && nameSuffix.MatchString(part) {
			suffixes = append(suffixes, part)
		} else if part != "" {
			parts = append(parts, part)
		}
	}
	if len(parts) == 2 {
		parts = []string{parts[1] + " " + parts[0]}
	}
	return strings.Join(append(parts, suffixes...), ", ")
}

// cleanID returns the ID in a cell, without what a spreadsheet has added to it.
func cleanID(cell string) string {
	if noID.MatchString(cell) {
		return ""
	}
	id := strings.TrimSpace(unwrapID(cell))
	if number := numericID.FindStringSubmatch(id); number != nil {
		return ungroup.Replace(number[1])
	}
	return id
}

// addressIn returns the e-mail address in a cell, or "" if it does not hold exactly one. Students are
// recognised by address, so a note such as "none" must not become one.
func addressIn(cell string) string {
	if !strings.Contains(cell, "@") {
		return ""
	}
	parsed, err := mail.ParseAddress(strings.TrimRight(strings.TrimPrefix(cell, "mailto:"), ",;"))
	if err != nil {
		return ""
	}
	return styled.Clean(parsed.Address)
}

// check returns the reason that a student cannot be imported, or "" if they can.
func (s Student) check() string {
	ids := []string{s.ID, s.PlatformID, s.SISUserID, s.SISLoginID}
	tooLong := func(text string) bool { return utf8.RuneCountInString(text) > maxText }
	rounded := slices.IndexFunc(ids, roundedID.MatchString)
	switch {
	case s.Name == "":
		return "this row has no name"
	case tooLong(s.Name) || slices.ContainsFunc(ids, tooLong):
		return fmt.Sprintf("the name or ID is too long: the limit is %d characters", maxText)
	case tooLong(s.Email):
		return fmt.Sprintf("the e-mail address is too long: the limit is %d characters", maxText)
	case notAName.MatchString(s.Name) || strings.Count(s.Name, ",") > 1:
		return fmt.Sprintf("%q does not look like a name: correct or delete this row", s.Name)
	case rounded >= 0:
		return fmt.Sprintf("a spreadsheet has rounded the ID to %s: format that column as text, and enter the IDs again", ids[rounded])
	}
	return ""
}

// differsFrom reports whether two rows disagree about a student's name or ID.
func (s Student) differsFrom(other Student) bool {
	return !strings.EqualFold(s.Name, other.Name) || (s.ID != "" && other.ID != "" && !SameID(s.ID, other.ID))
}
