package manhunt

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"warren/games"
)

const (
	mostIntegers   = 8 // more than four, so that a slip gets a manhunt's message
	headerIntegers = 2 // in a maze
	shortestRow    = 3 // anything shorter is taken for a label, such as "X"

	mazeWalls   = "Xx#W█+-|"
	mazeSymbols = mazeWalls + " ._OSsEeFfGgAaBb"
)

// Recognise reports whether a file is meant as a manhunt, good or bad: it has
// one to eight integers, perhaps a title and notes, and no part of a maze.
func Recognise(f games.File) bool {
	lines, integers, err := scan(f)
	if err != nil || integers == 0 || integers > mostIntegers {
		return false
	}
	inTitle := true
	for i, l := range lines {
		switch {
		case len(l.integers) > 0:
			inTitle = false
		case integers <= headerIntegers && !isWords(l.text):
			return false // after what may be a maze's header, any drawing counts
		case isMazeRow(l.text) && !isRule(l.text, inTitle):
			return false
		case !inTitle && isPicture(l.text) && isPicture(lines[i-1].text):
			return false // a drawing in symbols that the maze parser will name
		}
	}
	return true
}

// isWords reports whether at least half of what a line shows is letters and
// digits that no maze is drawn with.
func isWords(text string) bool {
	balance := 0
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
		case onlyInWords(r):
			balance++
		default:
			balance--
		}
	}
	return balance >= 0
}

func isPicture(text string) bool {
	return !strings.ContainsFunc(text, onlyInWords)
}

func onlyInWords(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !strings.ContainsRune(mazeSymbols, r)
}

func isMazeRow(text string) bool {
	return utf8.RuneCountInString(text) >= shortestRow &&
		strings.Trim(text, mazeSymbols) == "" && strings.ContainsAny(text, mazeWalls)
}

// isRule reports whether a line only sets notes apart. Below the numbers, a
// run of # is more likely a maze's top wall.
func isRule(text string, inTitle bool) bool {
	return strings.Trim(text, "-") == "" || inTitle && strings.Trim(text, "#- ") == ""
}
