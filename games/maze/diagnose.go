package maze

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"warren/internal/text/decode"
)

var digitRun = regexp.MustCompile(`\d+`)

// diagnose returns the refusal for a kind of file that Warren does not read, or nil if
// the file is of no such kind. The first unknown symbol in one would not be the true cause.
func (p *parser) diagnose() error {
	text := strings.Join(p.lines, "")
	if 4*count(text, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }) > len(text) {
		return p.problem(location{line: 1}, decode.NotText)
	}
	if line := p.coordinatesLine(); line > 0 {
		return p.problem(location{line: line}, "the start and exit seem to be given as numbers, which could have the row or the column first: "+
			"remove the numbers, and mark the start with S and the exit with E in the drawing")
	}
	if p.rowsIn(isDigitRow) != "" {
		return p.problem(location{line: slices.IndexFunc(p.lines, isDigitRow) + 1},
			"this is a grid of digits, and either 0 or 1 could be the wall: %s; if it is a world's grid, end the file's name with _grid.txt", symbolAdvice)
	}
	return nil
}

// coordinatesLine returns the line on which the numbers of a start and an exit begin, in a
// file whose first drawing marks no start. It returns 0 for any other file.
func (p *parser) coordinatesLine() int {
	const header, coordinates = 2, 4
	first := slices.IndexFunc(p.lines, looksDrawn)
	if first < 0 {
		return 0
	}
	for _, row := range p.lines[first:] {
		if isBlank(row) {
			break
		}
		if strings.ContainsAny(row, "SsAa") {
			return 0
		}
	}
	var lineOf []int // of each number
	for i, text := range p.lines {
		if onlyNumbers.MatchString(text) {
			lineOf = append(lineOf, slices.Repeat([]int{i + 1}, len(digitRun.FindAllString(text, header+coordinates+1)))...)
		}
	}
	if len(lineOf) != coordinates && len(lineOf) != header+coordinates {
		return 0
	}
	return lineOf[len(lineOf)-coordinates]
}

func isDigitRow(line string) bool {
	const minDigits = 3
	digits := count(line, unicode.IsDigit)
	return digits >= minDigits && digits > count(line, unicode.IsLetter)
}
