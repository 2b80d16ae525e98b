package term

import (
	"bytes"
	"slices"
	"strings"

	"warren/internal/text/styled"

	"github.com/charmbracelet/x/ansi"
)

// A screen is the display of a terminal whose cursor can be moved.
//
// Its last rows are live: the page, if there is one, and then the prompt. They
// are repainted where they changed. Rows above them are never touched again,
// and no mode is ever set, so a dropped connection leaves nothing to restore.
type screen struct {
	out    *bytes.Buffer
	size   styled.Size
	colour bool

	page []styled.Line
	// entered is a submitted line, which the next page erases or the next
	// print leaves behind.
	entered string
	// unseen is set until the page has been painted.
	unseen bool
	// stale is set where the window must be cleared before the next paint.
	stale bool

	live        []styled.Line // the live rows as last painted
	row, column int           // the cursor, within them
}

func (s *screen) print(lines []styled.Line) {
	s.finish()
	for _, l := range lines {
		s.out.Write(appendStyled(s.out.AvailableBuffer(), l, s.colour))
		s.out.WriteString("\r\n")
	}
}

func (s *screen) draw(page []styled.Line) {
	if len(page) > 0 && len(page) == len(s.page) && &page[0] == &s.page[0] { // the same again
		s.entered = ""
		return
	}
	s.stale = s.stale || s.page == nil
	s.page, s.entered, s.unseen = page, "", true
}

func (s *screen) prompt(prompt, typed string, cursor int) {
	if s.entered != "" {
		s.finish()
	}
	s.paintAbove(prompt+typed, len(prompt)+cursor)
}

func (s *screen) submit(prompt, typed string) {
	if s.entered != "" {
		s.finish()
	}
	if s.unseen { // typing ahead skips no answer
		s.paintAbove(prompt, len(prompt))
	}
	s.entered = prompt + typed
}

func (s *screen) finish() {
	s.paintAbove(s.entered, len(s.entered))
	if s.entered != "" {
		s.out.WriteString("\r\n")
	}
	s.page, s.entered, s.live, s.row, s.column = nil, "", nil, 0, 0
}

// resize starts the live rows afresh, since terminals disagree on where rows
// go when the window changes.
func (s *screen) resize(size styled.Size) {
	s.size = size
	s.stale = s.stale || s.page != nil || len(s.live) > 1
	if !s.stale && len(s.live) == 1 {
		s.out.WriteString("\r" + ansi.EraseScreenBelow)
		s.live, s.column = nil, 0
	}
}

// paintAbove paints the page above an input line with the cursor in it.
func (s *screen) paintAbove(input string, cursor int) {
	rows := s.page
	if !s.unseen { // and so shares its array with the live rows
		rows = slices.Clip(rows)
	}
	s.unseen = false
	row, column := len(rows), styled.Width(input[:cursor])
	if column > s.size.Width {
		before := s.fold(nil, input[:cursor])
		row, column = row+len(before)-1, before[len(before)-1].Width()
	}
	rows = s.fold(rows, input)

	first := min(max(len(rows)-s.size.Height, 0), row)
	s.paint(rows[first:min(len(rows), first+s.size.Height)], row-first, column)
}

// fold appends the rows that an input line takes.
func (s *screen) fold(rows []styled.Line, text string) []styled.Line {
	if styled.Width(text) <= s.size.Width {
		return append(rows, styled.Text(styled.Normal, text))
	}
	for part := range strings.SplitSeq(ansi.Hardwrap(text, s.size.Width, true), "\n") {
		rows = append(rows, styled.Text(styled.Normal, part))
	}
	return rows
}

func (s *screen) paint(rows []styled.Line, row, column int) {
	if s.stale {
		s.out.WriteString(ansi.CursorHomePosition + ansi.EraseEntireScreen)
		s.stale, s.live, s.row, s.column = false, nil, 0, 0
	}
	for i, l := range rows {
		var old styled.Line
		if i < len(s.live) {
			old = s.live[i]
		}
		if slices.Equal(l, old) || (isBlank(l) && isBlank(old)) {
			continue
		}
		if added, grew := addedText(l, old); grew && i == s.row && s.column == old.Width() && l.Width() <= s.size.Width {
			s.out.WriteString(styled.Clean(added))
		} else {
			s.paintRow(i, l)
		}
		s.column = unknownColumn
		if i == len(rows)-1 {
			s.column = min(l.Width(), s.size.Width)
		}
	}
	if len(rows) < len(s.live) && slices.ContainsFunc(s.live[len(rows):], func(old styled.Line) bool { return !isBlank(old) }) {
		s.moveTo(len(rows), 0)
		s.out.WriteString(ansi.EraseScreenBelow)
	}
	s.moveTo(row, column)
	s.live = rows
}

func (s *screen) paintRow(row int, l styled.Line) {
	s.moveTo(row, 0)
	text := appendStyled(s.out.AvailableBuffer(), l, s.colour)
	if l.Width() > s.size.Width {
		text = []byte(ansi.Truncate(string(text), s.size.Width, ""))
	}
	s.out.Write(text)
	s.out.WriteString(ansi.EraseLineRight)
}

func isBlank(l styled.Line) bool {
	return !slices.ContainsFunc(l, func(span styled.Span) bool { return span.Text != "" })
}

// after gives what has been added to a line with no style, as by typing.
func addedText(l, old styled.Line) (added string, grew bool) {
	switch {
	case len(l) != 1 || l[0].Role != styled.Normal:
		return "", false
	case isBlank(old):
		return l[0].Text, true
	case len(old) != 1 || old[0].Role != styled.Normal:
		return "", false
	}
	return strings.CutPrefix(l[0].Text, old[0].Text)
}

const unknownColumn = -1

// moveTo goes down by line feeds, which scroll the window at its foot.
func (s *screen) moveTo(row, column int) {
	if row < s.row {
		s.out.WriteString(ansi.CursorUp(s.row - row))
	}
	for ; s.row < row; s.row++ {
		s.out.WriteString("\r\n")
		s.column = 0
	}
	if column != s.column {
		s.out.WriteByte('\r')
		if column > 0 {
			s.out.WriteString(ansi.CursorForward(column))
		}
	}
	s.row, s.column = row, column
}
