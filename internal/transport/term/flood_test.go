package term_test

import (
	"context"
	"io"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"warren/internal/transport/term"
)

var usualRate = term.Limits{Rate: 5000}

// cores is read at start-up, as it is for the allowance. The -cpu flag changes it later.
var cores = runtime.GOMAXPROCS(0)

// These tests run on a pretend clock, and count what is done in a pretend second.

// floodWithLines has enough clients send lines without pause to pass the shared allowance five times
// over. stop ends the flood, and returns how many of their lines were read for each core.
func floodWithLines(t *testing.T) (stop func() int) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	read := make([]int, 32*cores)
	var clients sync.WaitGroup
	for i := range read {
		conn := term.New(term.Options{Input: strings.NewReader(strings.Repeat("e\n", 50_000)), Output: io.Discard, Limits: usualRate})
		clients.Go(func() {
			for _, err := conn.Next(ctx, term.Prompt{}); err == nil; _, err = conn.Next(ctx, term.Prompt{}) {
				read[i]++
			}
		})
	}
	time.Sleep(time.Second) // each client's own burst is over by then
	synctest.Wait()
	clear(read)
	return func() (total int) {
		cancel()
		clients.Wait()
		for _, lines := range read {
			total += lines
		}
		return total / cores
	}
}

func TestFloodingClientsShareOneAllowance(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stop := floodWithLines(t)
		time.Sleep(time.Second)
		if lines := stop(); lines < 15_000 || lines > 17_000 {
			t.Errorf("%d lines were read in a second for each core, want about 16,000", lines)
		}
	})
}

func TestOnlyAStudentWhoIsOverTheRateWaitsBehindAFlood(t *testing.T) {
	for name, c := range map[string]struct {
		teacher  bool
		commands int
		waits    bool
	}{
		"a student within the rate": {commands: 20},
		"a student over it":         {commands: 60, waits: true},
		"a teacher over it":         {teacher: true, commands: 60},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				defer floodWithLines(t)()
				conn := term.New(term.Options{Output: io.Discard, Limits: usualRate, Trusted: c.teacher})
				began := time.Now()
				for range c.commands {
					if err := conn.PaceCommand(t.Context()); err != nil {
						t.Fatal(err)
					}
				}
				ownLimit := time.Duration(c.commands-20) * 10 * time.Millisecond
				if took := time.Since(began).Round(time.Millisecond); (took > ownLimit) != c.waits {
					t.Errorf("the commands took %v, and the connection's own limit needs %v", took, ownLimit)
				}
			})
		})
	}
}
