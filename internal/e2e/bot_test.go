package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"warren/internal/client/bot"
	"warren/internal/play/catalog"
	"warren/internal/play/grading"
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

var compiledStarters = []string{"bot.cpp", "bot.go", "Bot.java"}

// compileStarter builds one of compiledStarters, and returns the arguments that make warren bot run it.
func compileStarter(t *testing.T, source string) []string {
	t.Helper()
	folder := t.TempDir()
	executable := filepath.Join(folder, "bot.exe")
	compiler, run := []string{"go", "build", "-o", executable}, []string{"--", executable}
	switch source {
	case "bot.cpp":
		compiler = []string{"g++", "-Wall", "-Werror", "-o", executable}
	case "Bot.java":
		compiler, run = []string{"javac", "-Xlint:all", "-Werror", "-d", folder}, []string{"--", "java", "-cp", folder, "Bot"}
	}
	requireProgram(t, compiler[0])
	if out, err := exec.Command(compiler[0], append(compiler[1:], "../../examples/bots/"+source)...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return run
}

func TestCompiledStartersWin(t *testing.T) {
	t.Parallel()
	for _, source := range compiledStarters {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			report, stderr, status := runBot(t, t.TempDir(), "", append([]string{"--fog", "maze:1", "maze:2", "maze:21x21:3"}, compileStarter(t, source)...)...)
			if status != 0 || report.Wins() != 3 {
				t.Errorf("won %d, with %v:\n%s", report.Wins(), status, stderr)
			}
		})
	}
}

func TestTheHandoutPrintsThePythonStarterAsItIs(t *testing.T) {
	starter, err := os.ReadFile("../../examples/bots/bot.py")
	playtest.Check(t, err)
	handout, err := os.ReadFile("../../docs/bots.md")
	playtest.Check(t, err)
	assertContains(t, string(handout), string(starter))
}

// The handout's advice for worlds is to add one condition to the starter. This makes that change.
func TestTheStarterWinsGeneratedWorldsOnceItAvoidsHazards(t *testing.T) {
	t.Parallel()
	starter, worlds := pythonStarter(t), []string{"world:2x2:1", "world:25x25:1"}
	for seed := range 20 {
		worlds = append(worlds, fmt.Sprint("world:", seed))
	}
	if report, _, _ := runBot(t, t.TempDir(), "", slices.Concat(worlds, starter)...); report.Wins() > len(worlds)/2 {
		t.Errorf("the unchanged starter won %d of %d", report.Wins(), len(worlds))
	}
	source, err := os.ReadFile(starter[len(starter)-1])
	playtest.Check(t, err)
	careful := strings.Replace(string(source), "not in visited:", `not in visited and move not in frame["hazards"]:`, 1)
	report, stderr, status := runBot(t, t.TempDir(), "", slices.Concat(worlds, starter[:2], []string{"-c", careful})...)
	if status != 0 || report.Wins() != len(worlds) {
		t.Errorf("won %d, with %v:\n%s", report.Wins(), status, stderr)
	}
}

func TestATranscriptReproducesAGame(t *testing.T) {
	t.Parallel()
	starter, folder := pythonStarter(t), filepath.Join(t.TempDir(), "games")
	runBot(t, t.TempDir(), "", append([]string{"--transcript", folder, "--fog", "maze:7", "no-such-level"}, starter...)...)
	runBot(t, t.TempDir(), "", append([]string{"--transcript", folder, "--max-moves", "3", "manhunt:1"}, starter...)...)
	// The second game was stopped, so its last frame was never answered.
	for name, unanswered := range map[string]int{"001-maze-7": 0, "002-manhunt-1": 1} {
		frames, err := os.ReadFile(filepath.Join(folder, name+".in"))
		playtest.Check(t, err)
		saved, err := os.ReadFile(filepath.Join(folder, name+".out"))
		playtest.Check(t, err)
		again := exec.Command(starter[1], starter[2:]...)
		again.Stdin = bytes.NewReader(frames)
		out, err := again.Output()
		playtest.Check(t, err)
		moves := strings.Fields(string(out))
		assertEqual(t, name, strings.Join(moves[:len(moves)-unanswered], "\n")+"\n", string(saved))
	}
	_, stderr, status := runBot(t, t.TempDir(), "", append([]string{"--transcript", filepath.Join(folder, "001-maze-7.in"), "maze:7"}, starter...)...)
	assertEqual(t, "the status if the folder is a file", status, failed)
	assertContains(t, stderr, "--transcript needs a folder")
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

func TestAGamesNameGeneratesALevelUnlessALevelHasThatName(t *testing.T) {
	t.Parallel()
	data := withLevels(t, map[string]string{"world.txt": corridor(3)})
	args := append([]string{"maze", "manhunt", "maze:9x9", "world", "nowhere"}, pythonStarter(t)...)
	here, _, _ := runBot(t, data, "", args...)
	there, _, _ := runBot(t, t.TempDir(), "", append([]string{"--server", startServerIn(t, data).listening["SSH"]}, args...)...)
	for _, report := range []bot.Report{here, there} {
		assertEqual(t, "the number of games", len(report), 5)
		for i, prefix := range []string{"maze:", "manhunt:", "maze:9x9:"} {
			if !strings.HasPrefix(report[i].Level, prefix) || !report[i].Won {
				t.Errorf("want a win on a new %s, got %v", prefix, report[i])
			}
		}
		assertEqual(t, "the level called world", report[3].Level, "world")
		assertEqual(t, "its status", report[3].Status, "won")
		assertContains(t, report[4].Problem, `There is no level called "nowhere".`)
	}
}

func TestALocalGameOnAGeneratedLevelHasTheGradersScore(t *testing.T) {
	t.Parallel()
	starter, library := pythonStarter(t), catalog.Shipped(catalog.Default())
	for flag, fog := range map[string]bool{"--fog": true, "--fog=false": false} {
		report, _, _ := runBot(t, withLevels(t, map[string]string{"hall.txt": corridor(3)}), "",
			append([]string{flag, "hall", "maze:7", "manhunt:1", "world:1"}, starter...)...)
		if len(report) != 4 || !report[0].Won || report[0].Score != nil {
			t.Fatalf("got %v", report)
		}
		for _, result := range report[1:] {
			entry, err := library.Find(result.Level, "")
			playtest.Check(t, err)
			par, score := grading.Par(entry, fog), 0.0
			if result.Won {
				score = grading.Score(result.Moves, par)
			}
			if result.Par != par || result.Score == nil || *result.Score != score {
				t.Errorf("with %s, want par %d and score %v, got %v", flag, par, score, result)
			}
		}
	}
	const dawdles = `
import json, sys
for n, line in enumerate(sys.stdin):
    frame = json.loads(line)
    if frame["status"] == "playing": print("ns"[n % 2] if n < 1000 else frame["hint"], flush=True)`
	report, _, _ := runBot(t, t.TempDir(), "", slices.Concat([]string{"manhunt:1"}, starter[:2], []string{"-c", dawdles})...)
	if !report[0].Won || report[0].Moves < 999 || *report[0].Score != 0 {
		t.Errorf("a win after the grader's limit on lines gave %v", report[0])
	}
}

func TestAWinStandsWhateverTheProgramDoesAfterIt(t *testing.T) {
	t.Parallel()
	data := withLevels(t, map[string]string{"hall.txt": corridor(3)})
	for _, ending := range []string{"sys.exit(3)", "time.sleep(600)"} {
		source := "import sys, time\nwhile 'playing' in input(): print('e', flush=True)\n" + ending
		report, stderr, status := runBot(t, data, "", slices.Concat([]string{"hall"}, pythonStarter(t)[:2], []string{"-c", source})...)
		if status != 0 || report.Wins() != 1 || stderr != "" {
			t.Errorf("%s gave %v and %v:\n%s", ending, report, status, stderr)
		}
	}
}
