package grade

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	xterm "golang.org/x/term"

	"warren/internal/text/styled"
)

// quietTicks is how many ticks may pass with no line, in a pipe or a journal, before a count is printed.
const quietTicks = 30

// progress prints a line for each hand-in. Below them, a terminal has a count that is redrawn in place.
// Its counts start again whenever new work comes to an idle grader.
type progress struct {
	out      io.Writer
	terminal bool

	mu                sync.Mutex // guards the rest, and the output
	handIns, finished int
	games, played     int
	drawn             int // the width of the count that is on the screen
	quiet             int // ticks since the last line
}

func newProgress(out *os.File) *progress {
	return &progress{out: out, terminal: xterm.IsTerminal(int(out.Fd()))}
}

func (p *progress) say(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.print(fmt.Sprintf(format, args...))
}

func (p *progress) print(line string) {
	p.draw("")
	fmt.Fprintln(p.out, styled.Clean(strings.ReplaceAll(line, "\n", "; ")))
	p.quiet = 0
}

// draw replaces the terminal's last line.
func (p *progress) draw(text string) {
	if p.terminal && (p.drawn > 0 || text != "") {
		fmt.Fprintf(p.out, "\r%*s\r%s", p.drawn, "", text)
		p.drawn = len(text)
	}
}

// tick shows the count of games, if any are left. Call it once a second.
func (p *progress) tick() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.finished == p.handIns {
		p.draw("")
		return
	}
	count := fmt.Sprintf("Played %d of %d games.", p.played, p.games)
	if p.quiet++; !p.terminal && p.quiet >= quietTicks {
		p.print(count)
	}
	p.draw(count)
}

// close takes the count off the screen.
func (p *progress) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.draw("")
}

// A handInProgress is one hand-in's part of the counts. It ends with a call to finish or drop.
type handInProgress struct {
	all  *progress
	left int // games
}

func (p *progress) add(games int) *handInProgress {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.finished == p.handIns {
		p.handIns, p.finished, p.games, p.played = 0, 0, 0, 0
	}
	p.handIns++
	p.games += games
	return &handInProgress{p, games}
}

func (h *handInProgress) played() {
	h.all.mu.Lock()
	defer h.all.mu.Unlock()
	h.left--
	h.all.played++
}

func (h *handInProgress) finish(line string) {
	h.all.mu.Lock()
	defer h.all.mu.Unlock()
	h.all.games -= h.left
	h.all.finished++
	h.all.print(fmt.Sprintf("[%d/%d] %s", h.all.finished, h.all.handIns, line))
}

func (h *handInProgress) drop() {
	h.all.mu.Lock()
	defer h.all.mu.Unlock()
	h.all.games -= h.left
	h.all.handIns--
}
