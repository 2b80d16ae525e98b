package levels

import (
	"errors"
	"slices"

	"warren/games"
	"warren/internal/text/decode"
)

const (
	// linesAround is how many lines are shown before a mistake, and how many after it.
	linesAround = 3
	// maxColumns is how many characters of a line are shown on each side of a mistake.
	maxColumns = 200
)

// A finding is a mistake in a level or a warning about one, with the lines around it if it has a place.
type finding struct {
	games.Problem
	Lines []line
}

// A line is one line of a level's file. At is the character that a finding is about, if there is one.
type line struct {
	Number            int
	Before, At, After string
	Marked            bool
}

// findingOf describes an error about a level, given its files.
func findingOf(err error, files []games.File) finding {
	problem, hasPlace := errors.AsType[games.Problem](err)
	if !hasPlace {
		return finding{Problem: games.Problem{Cause: err.Error()}}
	}
	found := finding{Problem: problem}
	at := slices.IndexFunc(files, func(file games.File) bool { return file.Name == problem.File })
	if at < 0 {
		return found
	}
	texts, _ := decode.Lines(files[at]) // a file that is not text has no lines to show
	for number := max(1, problem.Line-linesAround); number <= min(len(texts), problem.Line+linesAround); number++ {
		found.Lines = append(found.Lines, lineOf(number, []rune(texts[number-1]), problem))
	}
	return found
}

func lineOf(number int, text []rune, problem games.Problem) line {
	part := func(from, to int) string {
		return string(text[min(max(from, 0), len(text)):min(max(to, 0), len(text))])
	}
	column := problem.Column
	if number != problem.Line {
		return line{Number: number, Before: part(column-maxColumns, column+maxColumns)}
	}
	return line{Number: number, Marked: true, Before: part(column-maxColumns, column-1), At: part(column-1, column), After: part(column, column+maxColumns)}
}
