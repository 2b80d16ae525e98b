package mazes

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// A part is what a file gives to its level.
type part int

const (
	whole part = iota // a maze or a manhunt
	grid
	nodes
	text
	items
	partCount
)

var endings = [partCount]string{whole: ".txt", grid: "_grid.txt", nodes: "_nodes.txt", text: "_text.txt", items: "_items.txt"}

// split gives the name of the level that a file belongs to, and its part.
func split(file string) (string, part) {
	for p := partCount - 1; p >= whole; p-- {
		if stem := len(file) - len(endings[p]); stem >= 0 && strings.EqualFold(file[stem:], endings[p]) {
			return file[:stem], p
		}
	}
	return file, whole
}

// skipped reports whether a file or folder is hidden, a backup or a note.
func skipped(base string) bool {
	base = strings.ToLower(base)
	switch path.Ext(base) {
	case ".md", ".bak", ".orig", ".save", ".swo", ".swp", ".tmp":
		return true
	}
	switch base {
	case "thumbs.db", "desktop.ini", "__macosx": // hidden only where they were made
		return true
	}
	return strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$") || strings.HasSuffix(base, "~") ||
		strings.HasPrefix(base, "#") && strings.HasSuffix(base, "#")
}

// printable reports whether a name shows on a terminal as what it is.
func printable(name string) bool {
	return utf8.ValidString(name) && !strings.ContainsFunc(name, func(r rune) bool {
		return unicode.IsControl(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	})
}

// shown is a name as messages give it: quoted, unless it is printable.
func shown(name string) string {
	if name != "" && printable(name) {
		return name
	}
	return strconv.Quote(name)
}

// fold makes equal the spellings that a player would take for the same name.
func fold(name string) string {
	name = strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")
	return norm.NFC.String(cases.Fold().String(name))
}

// compareNames orders names by their letters, in either case, and by the
// values of their numbers. Only identical names tie.
func compareNames(a, b string) int {
	x, y := strings.ToLower(a), strings.ToLower(b)
	for x != "" && y != "" {
		m, n := countDigits(x), countDigits(y)
		var order int
		if m > 0 && n > 0 {
			i, j := strings.TrimLeft(x[:m], "0"), strings.TrimLeft(y[:n], "0")
			order = cmp.Or(cmp.Compare(len(i), len(j)), cmp.Compare(i, j))
		} else {
			m, n, order = 1, 1, cmp.Compare(x[0], y[0])
		}
		if order != 0 {
			return order
		}
		x, y = x[m:], y[n:]
	}
	return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(a, b))
}

// countDigits counts the digits that s starts with.
func countDigits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}
