package world

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// numeric is wider than what a grid may hold, so that a row with -1 or 2.5
	// in it is refused and not skipped.
	numeric   = regexp.MustCompile(`^[+\-−]?\pN+(\.\pN*)?$`)
	word      = regexp.MustCompile(`\pL{3}`)
	emptyCell = regexp.MustCompile(`[,;][\s"]*[,;]`)
)

// titleNumbers is how many numbers a word may lead in a title: "Lab 4 2031".
const titleNumbers = 2

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(`,;"`, r)
}

func isDigits(s string) bool {
	return s != "" && strings.Trim(s, "0123456789") == ""
}

// isRow tells a row, even a mistyped one, from a title or a note.
func isRow(fields []string) bool {
	numbers := 0
	for _, field := range fields {
		if numeric.MatchString(field) {
			numbers++
		}
	}
	if fields[0] == "#" || word.MatchString(fields[0]) && numbers <= titleNumbers {
		return false
	}
	return 2*numbers > len(fields) || numbers >= 2 && numeric.MatchString(fields[0]) && numeric.MatchString(fields[1])
}

// resemblesRow reports whether a skipped line might have been meant as a row
// of the given width.
func resemblesRow(fields []string, width int) bool {
	return unicode.IsDigit(rune(fields[0][0])) || len(fields) == width && slices.ContainsFunc(fields, isDigits)
}

// margin counts the empty cells that a spreadsheet left before a row.
func margin(line string) int {
	before := line[:len(line)-len(strings.TrimLeftFunc(line, isSeparator))]
	return strings.Count(before, ",") + strings.Count(before, ";")
}
