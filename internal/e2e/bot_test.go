package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"warren/internal/client/bot"
	"warren/internal/testkit/playtest"
)

func requireProgram(t *testing.T, tool string) {
	t.Helper()
	_, err := exec.LookPath(tool)
	playtest.Require(t, err)
}

// runBot runs warren bot --json with home as the user's home and data folder.
func runBot(t *testing.T, home, pass string, args ...string) (report bot.Report, stderr string, status int) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program(), append([]string{"bot", "--json", "--data", home}, args...)...)
	command.Env = append(os.Environ(), "HOME="+home, "USERPROFILE="+home, "XDG_STATE_HOME="+home, "WARREN_PASS="+pass)
	var errorText strings.Builder
	command.Stderr = &errorText
	out, _ := command.Output() // the caller checks the exit status
	assertNoCrash(t, errorText.String())
	if len(out) > 0 {
		playtest.Check(t, json.Unmarshal(out, &report))
	}
	return report, errorText.String(), command.ProcessState.ExitCode()
}

// pythonStarter returns the arguments that make warren bot run the example Python bot.
func pythonStarter(t *testing.T) []string {
	t.Helper()
	requireProgram(t, "python3")
	// A version manager's wrapper would be run for every game, and needs the real home.
	python, err := exec.Command("python3", "-c", "import sys; print(sys.executable)").Output()
	playtest.Check(t, err)
	return []string{"--", strings.TrimSpace(string(python)), "-S", "../../examples/bots/bot.py"}
}

func TestPythonStarterWinsAHundredMazes(t *testing.T) {
	t.Parallel()
	for _, where := range []string{"locally", "over SSH"} {
		t.Run(where, func(t *testing.T) {
			t.Parallel()
			args := []string{"--count", "100", "maze:9x9"}
			if where == "over SSH" {
				args = append(args, "--server", startServer(t).listening["SSH"])
			}
			report, stderr, status := runBot(t, t.TempDir(), "", append(args, pythonStarter(t)...)...)
			if status != 0 || report.Wins() != 100 {
				t.Fatalf("won %d, with %v:\n%s", report.Wins(), status, stderr)
			}
			names := map[string]bool{}
			for _, result := range report {
				names[result.Level] = true
				if result.Shortest < 1 || result.Moves < result.Shortest {
					t.Errorf("impossible move counts: %v", result)
				}
			}
			if len(names) < 90 {
				t.Errorf("only %d mazes were different", len(names))
			}
		})
	}
}

func TestCompiledStartersWin(t *testing.T) {
	t.Parallel()
	for source, compiler := range map[string][]string{"bot.cpp": {"g++", "-Wall", "-Werror"}, "bot.go": {"go", "build"}} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			requireProgram(t, compiler[0])
			executable := filepath.Join(t.TempDir(), "bot.exe")
			args := slices.Concat(compiler[1:], []string{"-o", executable, "../../examples/bots/" + source})
			if out, err := exec.Command(compiler[0], args...).CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			report, stderr, status := runBot(t, t.TempDir(), "", "--fog", "maze:1", "maze:2", "maze:21x21:3", "--", executable)
			if status != 0 || report.Wins() != 3 {
				t.Errorf("won %d, with %v:\n%s", report.Wins(), status, stderr)
			}
		})
	}
}

func TestBotRefusesAChangedHostKey(t *testing.T) {
	t.Parallel()
	home, starter := t.TempDir(), pythonStarter(t)
	play := func(home, address, want string, wantStatus int) string {
		t.Helper()
		_, stderr, status := runBot(t, home, "", append([]string{"--server", address, "maze:5x5:1"}, starter...)...)
		if status != wantStatus || !strings.Contains(stderr, want) {
			t.Fatalf("want %v and %q, got %v:\n%s", wantStatus, want, status, stderr)
		}
		return stderr
	}
	first := startNode(t, t.TempDir(), newServerLog(t))
	address := first.listening["SSH"]
	play(home, address, "Remembering the host key", 0)
	assertLacks(t, play(home, address, "", 0), "Remembering")
	first.stop()

	startServer(t, "--ssh", address)
	play(home, address, "the host key has changed", failed)
	other := t.TempDir()
	playtest.Check(t, os.Rename(filepath.Join(home, "warren"), filepath.Join(other, ".ssh")))
	play(other, address, filepath.Join(".ssh", "known_hosts"), failed)
}

func TestBotTriesAWrongPassOnce(t *testing.T) {
	t.Parallel()
	args := []string{"--server", startServer(t).listening["SSH"], "--name", "ada", "--count", "5"}
	report, stderr, status := runBot(t, t.TempDir(), "not-the-pass", append(args, pythonStarter(t)...)...)
	if status != failed || len(report) != 1 || report[0].Status != bot.Refused || !strings.Contains(report[0].Problem, "pass") {
		t.Errorf("got %v and %v:\n%s", report, status, stderr)
	}
}
