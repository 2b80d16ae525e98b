package roster

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// wholeNumber matches a whole number as spreadsheets show it: its digits, perhaps in groups,
// and then perhaps a fraction of zero. Grouping is tried first, so 1.000 is a thousand.
var wholeNumber = regexp.MustCompile(`^([1-9]\d{0,2}(?:(?:[,. '’]\d{3})+|(?:,\d\d)+,\d{3})|\d+)(?:[.,]0+)?$`)

// IDKey returns the form in which IDs are compared. It is the same however a spreadsheet
// has respelled the ID: 001234, 1234.0, 1,234 and '1234 have one key, and so do AB1 and ab1.
// Only an empty ID has an empty key.
func IDKey(id string) string {
	id = strings.ToLower(unwrapID(norm.NFKC.String(strings.TrimSpace(id))))
	number := wholeNumber.FindStringSubmatch(id)
	if number == nil {
		return id
	}
	digits := strings.Join(strings.FieldsFunc(number[1], func(r rune) bool { return r < '0' || r > '9' }), "")
	return cmp.Or(strings.TrimLeft(digits, "0"), "0")
}

// SameID reports whether a and b are spellings of one ID. An empty ID is the same as no other.
func SameID(a, b string) bool {
	key := IDKey(a)
	return key != "" && key == IDKey(b)
}

// unwrapID removes what people and programs put round an ID to keep it as text: '007 and ="007" are 007.
func unwrapID(id string) string {
	if len(id) > len(`=""`) && strings.HasPrefix(id, `="`) && strings.HasSuffix(id, `"`) {
		return id[2 : len(id)-1]
	}
	return cmp.Or(strings.TrimPrefix(id, "'"), id)
}
