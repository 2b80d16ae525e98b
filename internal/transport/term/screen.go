package term

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"warren/internal/text/styled"
)

// A screen is the display for a terminal that can move its cursor.
//
// The last rows of output are the live rows: the page, if there is one, and then
// the prompt. A live row is repainted when it changes. Rows above the live rows
// are never touched again. No terminal mode is ever set, so a dropped connection
// leaves nothing to restore.
type screen struct {
	out    *bytes.Buffer
	size   styled.Size
	colour bool
	// carriageReturn moves the cursor to the start of its row.
	carriageReturn string

	// page belongs to the caller of draw, who may change it just before the next call.
	page []styled.Line
	// input holds the rows of the input line while they are painted.
	input styled.Sheet
	// entered is the line just submitted, with its prompt. The next draw discards
	// it, and the next print leaves it in the scrolling output.
	entered string
	// pageUnpainted is true from a call of draw until that page is painted.
	pageUnpainted bool
	// needsClear is true if the window must be cleared before the next paint.
	needsClear bool

	live        []rowHash // the live rows as last painted
	row, column int       // the cursor's position within the live rows
	cursorRow   string    // the text of the row that the last paint left the cursor in
}

func (s *screen) print(lines []styled.Line) {
	s.finish()
	for _, l := range lines {
		s.out.Write(appendStyled(s.out.AvailableBuffer(), l, s.colour))
		s.out.WriteString("\r\n")
	}
}

func (s *screen) draw(page []styled.Line) {
	s.needsClear = s.needsClear || s.page == nil
	s.page, s.entered, s.pageUnpainted = page, "", true
}

func (s *screen) keepPage() { s.entered = "" }

func (s *screen) prompt(prompt Prompt, typed string, cursor int) {
	if s.entered != "" {
		s.finish()
	}
	s.paintWithInput(prompt.Text+typed, len(prompt.Text)+cursor)
}

func (s *screen) submit(prompt, typed string) {
	if s.entered != "" {
		s.finish()
	}
	if s.pageUnpainted { // show every page, even to a player who types ahead
		s.paintWithInput(prompt, len(prompt))
	}
	s.entered = prompt + typed
}

func (s *screen) finish() {
	s.paintWithInput(s.entered, len(s.entered))
	if s.entered != "" {
		s.out.WriteString("\r\n")
	}
	s.page, s.entered = nil, ""
	s.forgetLiveRows()
}

// forgetLiveRows records that the cursor is at the start of a row, with nothing there or below.
func (s *screen) forgetLiveRows() { s.live, s.row, s.column, s.cursorRow = s.live[:0], 0, 0, "" }

// takeOverPrompt makes a prompt that is in the window already the one live row.
func (s *screen) takeOverPrompt(shown string) {
	s.live, s.cursorRow = []rowHash{hashOf(styled.Text(styled.Normal, shown))}, shown
}

// resize sets the size, and arranges for the live rows to be painted from scratch,
// because terminals disagree on where rows go when the window changes.
func (s *screen) resize(size styled.Size) {
	s.size = size
	s.needsClear = s.needsClear || s.page != nil || len(s.live) > 1
	if !s.needsClear && len(s.live) == 1 {
		s.out.WriteString(s.carriageReturn + ansi.EraseScreenBelow)
		s.forgetLiveRows()
	}
}

// paintWithInput paints the page, and the input line below it. cursor is a byte
// offset into input. If the rows do not fit the window, those around the cursor
// are shown.
func (s *screen) paintWithInput(input string, cursor int) {
	s.pageUnpainted = false
	row, column := 0, styled.Width(input[:cursor])
	if column > s.size.Width {
		before := s.wrapInput(input[:cursor])
		row, column = len(before)-1, before[len(before)-1].Width()
	}
	page, below := s.page, s.wrapInput(input)
	cursorRow := below[row][0].Text
	row += len(page)

	hidden := min(max(len(page)+len(below)-s.size.Height, 0), row)
	page, below = page[min(hidden, len(page)):], below[max(hidden-len(page), 0):]
	s.paint(page, below[:min(len(below), s.size.Height-len(page))])
	s.moveTo(row-hidden, column)
	s.cursorRow = cursorRow
}

// wrapInput returns the rows of an input line, which last until the next call. Each is one span.
func (s *screen) wrapInput(text string) []styled.Line {
	if styled.Width(text) > s.size.Width {
		text = ansi.Hardwrap(text, s.size.Width, true)
	}
	s.input.Clear()
	for part := range strings.SplitSeq(text, "\n") {
		s.input.Add(styled.Normal, part)
		s.input.EndLine()
	}
	return s.input.Lines()
}

// paint makes the rows of a page and those below it the live rows, writing only what has changed.
func (s *screen) paint(page, below []styled.Line) {
	if s.needsClear {
		s.out.WriteString(ansi.CursorHomePosition + ansi.EraseEntireScreen)
		s.needsClear = false
		s.forgetLiveRows()
	}
	for i, l := range page {
		s.update(i, l)
	}
	for i, l := range below {
		if s.update(len(page)+i, l) && i == len(below)-1 {
			s.column = min(l.Width(), s.size.Width)
		}
	}
	rows := len(page) + len(below)
	if slices.ContainsFunc(s.live[rows:], func(old rowHash) bool { return old != blankRow }) {
		s.moveTo(rows, 0)
		s.out.WriteString(ansi.EraseScreenBelow)
	}
	s.live = s.live[:rows]
}

// update paints a live row if it has changed, and reports whether it had.
func (s *screen) update(row int, l styled.Line) (changed bool) {
	if row == len(s.live) {
		s.live = append(s.live, blankRow)
	}
	hash := hashOf(l)
	if hash == s.live[row] {
		return false
	}
	if added, grew := addedText(l, s.cursorRow); grew && row == s.row && s.column == styled.Width(s.cursorRow) && l.Width() <= s.size.Width {
		s.out.WriteString(styled.Clean(added))
	} else {
		s.paintRow(row, l)
	}
	s.live[row], s.column = hash, unknownColumn
	return true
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

// A rowHash stands for a painted row, in far less memory.
type rowHash uint64

const blankRow rowHash = 0

var rowSeed = maphash.MakeSeed()

func hashOf(l styled.Line) rowHash {
	const spread = 0x9e3779b97f4a7c15 // an odd number, so that the order of the spans counts
	hash := blankRow
	for _, span := range l {
		if span.Text != "" {
			hash = hash*spread + rowHash(maphash.Comparable(rowSeed, span))
		}
	}
	return hash
}

// addedText reports whether l is an unstyled line that is old with text added at its end, as
// happens in typing, and returns that text.
func addedText(l styled.Line, old string) (added string, grew bool) {
	if len(l) != 1 || l[0].Role != styled.Normal {
		return "", false
	}
	return strings.CutPrefix(l[0].Text, old)
}

// unknownColumn, as the cursor's column, forces the next moveTo to set the column.
const unknownColumn = -1

// moveTo moves the cursor within the live rows. It moves down with line feeds,
// because they scroll the window when the cursor is on the bottom row.
func (s *screen) moveTo(row, column int) {
	if row < s.row {
		s.out.WriteString(ansi.CursorUp(s.row - row))
	}
	for ; s.row < row; s.row++ {
		s.out.WriteString("\r\n")
		s.column = 0
	}
	if column != s.column {
		s.out.WriteString(s.carriageReturn)
		if column > 0 {
			s.out.WriteString(ansi.CursorForward(column))
		}
	}
	s.row, s.column = row, column
}
