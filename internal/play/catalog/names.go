package catalog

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

// A fileName is what a file's path says about the level that the file belongs to.
type fileName struct {
	level string // the path without its ending
	game  *Game  // the multi-file game that has the ending, or nil for a one-file level
	part  int    // the ending's position in game.Endings, or 0 for a one-file level
}

func (t Games) parseFileName(file string) fileName {
	for i := range t {
		for part, ending := range t[i].Endings {
			if level, found := CutEnding(file, ending); found {
				return fileName{level, &t[i], part}
			}
		}
		if level, found := t[i].ShortForm.cutEnding(file); found {
			return fileName{level: level}
		}
	}
	level, _ := CutEnding(file, TextEnding)
	return fileName{level: level}
}

// cutEnding removes one of the form's endings from a file's name. A nil form has none.
func (f *ShortForm) cutEnding(file string) (level string, found bool) {
	if f == nil {
		return file, false
	}
	for _, ending := range f.Endings {
		if level, found = CutEnding(file, ending); found {
			return level, true
		}
	}
	return file, false
}

// levelName returns the name of the level that a file belongs to.
func (t Games) levelName(file string) string { return t.parseFileName(file).level }

// LevelOf returns a key that is the same for all the files of one level, and
// reports whether the file's ending is that of a multi-file game.
func (t Games) LevelOf(file string) (key string, multiFile bool) {
	name := t.parseFileName(file)
	return fold(name.level), name.game != nil
}

// CutEnding is like [strings.CutSuffix], but ignores letter case.
func CutEnding(file, ending string) (stem string, found bool) {
	if n := len(file) - len(ending); n >= 0 && strings.EqualFold(file[n:], ending) {
		return file[:n], true
	}
	return file, false
}

// isIgnored reports whether a file or folder is hidden, a backup or a Markdown
// file. A library does not read those.
func isIgnored(base string) bool {
	base = strings.ToLower(base)
	switch path.Ext(base) {
	case ".md", ".bak", ".orig", ".save", ".swo", ".swp", ".tmp":
		return true
	}
	switch base {
	case "thumbs.db", "desktop.ini", "__macosx": // hidden on Windows or macOS, but not once copied elsewhere
		return true
	}
	return strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$") || strings.HasSuffix(base, "~") ||
		strings.HasPrefix(base, "#") && strings.HasSuffix(base, "#")
}

// isPrintable reports whether a name is valid UTF-8, with no character that could
// control a terminal or disguise the name.
func isPrintable(name string) bool {
	return utf8.ValidString(name) && !strings.ContainsFunc(name, func(r rune) bool {
		return unicode.IsControl(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	})
}

// displayName returns a name for use in a message. It quotes a name that is empty
// or not printable.
func displayName(name string) string {
	if name != "" && isPrintable(name) {
		return name
	}
	return strconv.Quote(name)
}

// fold normalises a name for comparison. It removes differences in letter case,
// surrounding space, the direction of slashes and Unicode composition.
func fold(name string) string {
	name = strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")
	return norm.NFC.String(cases.Fold().String(name))
}

// compareNames puts names in natural order: it ignores letter case, and compares
// runs of digits by their value. It returns 0 only for identical names.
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
