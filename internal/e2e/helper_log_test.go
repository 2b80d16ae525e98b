package e2e

import (
	"bufio"
	"os"
	"strings"
	"sync"
	"testing"

	"warren/internal/testkit/playtest"
)

// flushMark is what serverLog.String writes to the pipe. No log contains it.
const flushMark = "\x00flush\n"

// A serverLog collects the standard error of one or more servers through a pipe.
type serverLog struct {
	t       testing.TB
	pipe    *os.File    // the write end, which the servers share
	flushed chan string // the text so far, sent for each flushMark
	mu      sync.Mutex  // lets one call of String use the pipe at a time
}

// newServerLog returns an empty log. When the test ends, it fails if the log reports a
// panic or a data race. Call it before starting the servers, so that they stop first.
func newServerLog(t testing.TB) *serverLog {
	t.Helper()
	readEnd, writeEnd, err := os.Pipe()
	playtest.Check(t, err)
	l := &serverLog{t: t, pipe: writeEnd, flushed: make(chan string)}
	go l.collect(readEnd)
	t.Cleanup(func() {
		assertNoCrash(t, l.String())
		_ = writeEnd.Close()
	})
	return l
}

func (l *serverLog) collect(readEnd *os.File) {
	defer readEnd.Close()
	var text strings.Builder
	for lines := bufio.NewReader(readEnd); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return
		}
		line, marked := strings.CutSuffix(line, flushMark)
		text.WriteString(line)
		if marked {
			l.flushed <- text.String()
		}
	}
}

// String returns everything that the servers logged before the call. It sends a mark through
// the pipe and waits for the mark to come out, so nothing earlier is still on its way.
func (l *serverLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, err := l.pipe.WriteString(flushMark); err != nil {
		l.t.Errorf("cannot flush the log: %v", err)
		return ""
	}
	return <-l.flushed
}

// assertNoCrash fails the test if a program's standard error reports a panic or a data race.
func assertNoCrash(t testing.TB, stderr string) {
	t.Helper()
	assertLacks(t, stderr, "panic", "fatal error:", "DATA RACE")
}
