package maze

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"warren/games"
	"warren/internal/text/styled"
)

// A header is the size that a file claims for its maze.
type header struct {
	games.Size
	line int // the header's last line, or 0 if the file has no header
}

var (
	twoNumbers  = regexp.MustCompile(`^\s*(\d+)(?:\s*[,;xX×]\s*|\s+)(\d+)[\s,;]*$`)
	oneNumber   = regexp.MustCompile(`^\s*(\d+)[\s,;]*$`)
	onlyNumbers = regexp.MustCompile(`^[\s,;.-]*\d[\d\s,;.xX×-]*$`)
)

// readHeader looks for the header above the drawing. It is the first line that has
// two numbers, or failing that the last two lines that have one number each.
func (p *parser) readHeader(drawingLine int) header {
	var numeric, singles []int
	var h header
	for i, text := range p.lines[:drawingLine-1] {
		if !onlyNumbers.MatchString(text) {
			continue
		}
		numeric = append(numeric, i+1)
		if oneNumber.MatchString(text) {
			singles = append(singles, i+1)
		} else if pair := twoNumbers.FindStringSubmatch(text); pair != nil && h.line == 0 {
			h = header{games.Size{Rows: number(pair[1]), Columns: number(pair[2])}, i + 1}
		}
	}
	rowsLine := h.line
	if h.line == 0 && len(singles) >= 2 {
		rowsLine, h.line = singles[len(singles)-2], singles[len(singles)-1]
		h.Rows = number(oneNumber.FindStringSubmatch(p.line(rowsLine))[1])
		h.Columns = number(oneNumber.FindStringSubmatch(p.line(h.line))[1])
	}
	for _, line := range numeric {
		if line != rowsLine && line != h.line {
			p.warn(line, "this line is ignored: a maze has one header, its rows and then its columns")
			break
		}
	}
	return h
}

// maxTitleWidth is the most columns of a title that are kept.
const maxTitleWidth = 100

// titleAbove returns the first line above the drawing that is neither a header nor
// a mere ornament, such as a row of stars.
func (p *parser) titleAbove(drawingLine int) string {
	for _, text := range p.lines[:drawingLine-1] {
		if strings.ContainsFunc(text, unicode.IsLetter) && !onlyNumbers.MatchString(text) {
			// The clone lets go of the rest of the file.
			return strings.Clone(styled.Shorten(strings.TrimSpace(styled.Clean(text)), maxTitleWidth))
		}
	}
	return ""
}

// number parses digits. If the value is too large, it returns the largest 31-bit
// number, which still exceeds every limit and cannot overflow in a sum.
func number(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 31)
	return int(n)
}
