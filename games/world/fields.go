package world

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// numeric matches more than a grid may hold. A row that contains -1 or 2.5 then
	// still counts as a row, and is refused instead of being skipped as a note.
	numeric   = regexp.MustCompile(`^[+\-−]?\pN+(\.\pN*)?$`)
	word      = regexp.MustCompile(`\pL{3}`)
	emptyCell = regexp.MustCompile(`[,;][\s"]*[,;]`)
)

// maxTitleNumbers is how many numbers may follow a word in a title, as in "Lab 4 2031".
const maxTitleNumbers = 2

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(`,;"`, r)
}

func isDigits(s string) bool {
	return s != "" && strings.Trim(s, "0123456789") == ""
}

// isRow reports whether a line is a row of the grid, even a mistyped one, rather
// than a title or a note.
func isRow(fields []string) bool {
	numbers := 0
	for _, field := range fields {
		if numeric.MatchString(field) {
			numbers++
		}
	}
	if fields[0] == "#" || word.MatchString(fields[0]) && numbers <= maxTitleNumbers {
		return false
	}
	return 2*numbers > len(fields) || numbers >= 2 && numeric.MatchString(fields[0]) && numeric.MatchString(fields[1])
}

// resemblesRow reports whether a skipped line might have been meant as a row
// of the given width.
func resemblesRow(fields []string, width int) bool {
	return unicode.IsDigit(rune(fields[0][0])) || len(fields) == width && slices.ContainsFunc(fields, isDigits)
}

// leadingEmptyCells counts the empty cells that a spreadsheet left before a row.
func leadingEmptyCells(line string) int {
	before := line[:len(line)-len(strings.TrimLeftFunc(line, isSeparator))]
	return strings.Count(before, ",") + strings.Count(before, ";")
}
