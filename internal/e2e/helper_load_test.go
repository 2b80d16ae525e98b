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

// A loadRun is what came of running the real binary.
type loadRun struct {
	t              *testing.T
	stdout, stderr string
	status         int
}

func runLoadCommand(t *testing.T, words ...string) loadRun {
	t.Helper()
	command := exec.CommandContext(t.Context(), words[0], words[1:]...)
	var said strings.Builder
	command.Stderr = &said
	out, err := command.Output()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	wantNoCrash(t, said.String())
	return loadRun{t, string(out), said.String(), command.ProcessState.ExitCode()}
}

// briefLoad has each of three clients make four moves. Later flags override these.
func briefLoad(address string, flags ...string) []string {
	return append([]string{
		program(), "load", "--server", address, "--json",
		"--clients", "3", "--ramp", "0s", "--think", "60ms", "--duration", "240ms", "--timeout", "2m",
	}, flags...)
}

func runLoad(t *testing.T, address string, flags ...string) loadRun {
	t.Helper()
	return runLoadCommand(t, briefLoad(address, flags...)...)
}

func (r loadRun) report() (report load.Report) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.stdout), &report); err != nil {
		r.t.Fatalf("%v in:\n%s%s", err, r.stdout, r.stderr)
	}
	return report
}

func (r loadRun) passed() load.Report {
	r.t.Helper()
	report := r.report()
	if r.status != 0 || report.Failures != 0 || report.Moves == 0 {
		r.t.Fatalf("status %d:\n%s%s", r.status, r.stdout, r.stderr)
	}
	return report
}

func (r loadRun) failedWith(clients int, cause, example string) {
	r.t.Helper()
	report := r.report()
	if r.status != failed || report.Failures != clients || len(report.Causes) != 1 || report.Causes[0].Name != cause {
		r.t.Fatalf("want %d %s, got status %d:\n%s%s", clients, cause, r.status, r.stdout, r.stderr)
	}
	holds(r.t, report.Causes[0].Example, example)
}

func loadScript(t *testing.T, lines ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "visit.txt")
	playtest.Check(t, os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o644))
	return path
}
