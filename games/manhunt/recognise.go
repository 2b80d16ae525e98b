package manhunt

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"warren/games"
)

const (
	maxIntegers    = 8 // more than four, so that an extra number gets a manhunt's error
	headerIntegers = 2 // the integers in a maze's header
	minRowLength   = 3 // a shorter line is a label, such as "X", not a row of a maze
	minDigitRow    = 4 // fewer digits are more likely a coordinate that is out of range

	mazeWalls   = "Xx#W█+-|"
	mazeSymbols = mazeWalls + " ._OSsEeFfGgAaBb"
)

// Recognise reports whether a file is meant as a manhunt, even if it has mistakes.
// Such a file has one to eight integers, perhaps a title and notes, and nothing
// that looks like part of a maze.
func Recognise(f games.File) bool {
	lines, integers, err := scan(f)
	if err != nil || integers == 0 || integers > maxIntegers || isDrawnInDigits(lines) {
		return false
	}
	inTitle := true
	for i, l := range lines {
		switch {
		case len(l.integers) > 0:
			inTitle = false
		case integers <= headerIntegers && !isMostlyText(l.text):
			return false // the integers may be a maze's header, and this line its drawing
		case isMazeRow(l.text) && !isDivider(l.text, inTitle):
			return false
		case !inTitle && hasNoText(l.text) && hasNoText(lines[i-1].text):
			return false // a drawing in unknown symbols, which the maze parser will report
		}
	}
	return true
}

// isDrawnInDigits reports whether several lines are long runs of digits, such as
// 10001. Those are a maze's rows, and no coordinates.
func isDrawnInDigits(lines []line) bool {
	rows := 0
	for _, l := range lines {
		if len(l.integers) == 1 && len(strings.TrimLeft(l.integers[0], "+-0")) >= minDigitRow {
			rows++
		}
	}
	return rows > 1
}

// isMostlyText reports whether at least half of a line's visible characters are
// letters or digits that are not maze symbols.
func isMostlyText(text string) bool {
	balance := 0
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
		case isTextCharacter(r):
			balance++
		default:
			balance--
		}
	}
	return balance >= 0
}

func hasNoText(text string) bool {
	return !strings.ContainsFunc(text, isTextCharacter)
}

func isTextCharacter(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !strings.ContainsRune(mazeSymbols, r)
}

func isMazeRow(text string) bool {
	return utf8.RuneCountInString(text) >= minRowLength &&
		strings.Trim(text, mazeSymbols) == "" && strings.ContainsAny(text, mazeWalls)
}

// isDivider reports whether a line only separates notes, as "-----" does. A run of
// # counts only in the title, because below the numbers it is more likely to be a
// maze's top wall.
func isDivider(text string, inTitle bool) bool {
	return strings.Trim(text, "-") == "" || inTitle && strings.Trim(text, "#- ") == ""
}
