package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"warren/internal/client/load"
	"warren/internal/testkit/playtest"
)

// A loadRun is the result of running warren load.
type loadRun struct {
	t              *testing.T
	stdout, stderr string
	status         int
}

func runLoadCommand(t *testing.T, args ...string) loadRun {
	t.Helper()
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	var stderr strings.Builder
	command.Stderr = &stderr
	out, err := command.Output()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	assertNoCrash(t, stderr.String())
	return loadRun{t, string(out), stderr.String(), command.ProcessState.ExitCode()}
}

// shortLoadCommand returns a command line in which three clients make four moves each. The flags override
// its own.
func shortLoadCommand(address string, flags ...string) []string {
	return append([]string{
		program(), "load", "--server", address, "--json",
		"--clients", "3", "--ramp", "0s", "--think", "60ms", "--duration", "240ms", "--timeout", "2m",
	}, flags...)
}

func runLoad(t *testing.T, address string, flags ...string) loadRun {
	t.Helper()
	return runLoadCommand(t, shortLoadCommand(address, flags...)...)
}

func (r loadRun) report() (report load.Report) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.stdout), &report); err != nil {
		r.t.Fatalf("%v in:\n%s%s", err, r.stdout, r.stderr)
	}
	return report
}

// passed checks that the run made moves and had no failures, and returns its report.
func (r loadRun) passed() load.Report {
	r.t.Helper()
	report := r.report()
	if r.status != 0 || report.Failures != 0 || report.Moves == 0 {
		r.t.Fatalf("status %d:\n%s%s", r.status, r.stdout, r.stderr)
	}
	return report
}

// failedWith checks that the given number of clients failed, all with one cause, whose example contains the
// text.
func (r loadRun) failedWith(clients int, cause, example string) {
	r.t.Helper()
	report := r.report()
	if r.status != failed || report.Failures != clients || len(report.Causes) != 1 || report.Causes[0].Name != cause {
		r.t.Fatalf("want %d %s, got status %d:\n%s%s", clients, cause, r.status, r.stdout, r.stderr)
	}
	assertContains(r.t, report.Causes[0].Example, example)
}

func loadScript(t *testing.T, lines ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "visit.txt")
	playtest.Check(t, os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o644))
	return path
}
