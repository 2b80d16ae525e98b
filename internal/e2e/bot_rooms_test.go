package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"warren/internal/client/bot"
	"warren/internal/play/render"
	"warren/internal/testkit/playtest"
)

// A stayingBot is a running "warren bot --stay".
type stayingBot struct {
	// Player reads its standard error.
	*playtest.Player
	t       *testing.T
	command *exec.Cmd
	output  strings.Builder
}

func startStayingBot(t *testing.T, address, code, pass string, args ...string) *stayingBot {
	t.Helper()
	home := t.TempDir()
	b := &stayingBot{t: t}
	b.command = exec.CommandContext(t.Context(), program(), append([]string{"bot", "--json", "--server", address, "--room", code, "--stay"}, args...)...)
	b.command.Env = append(os.Environ(), "HOME="+home, "USERPROFILE="+home, "XDG_STATE_HOME="+home, "WARREN_PASS="+pass)
	progress, stderr, err := os.Pipe()
	playtest.Check(t, err)
	defer stderr.Close()
	b.command.Stdout, b.command.Stderr = &b.output, stderr
	playtest.Check(t, b.command.Start())
	b.Player = playtest.Piped(t, nil, progress)
	return b
}

// report waits for the command to end, and returns its report.
func (b *stayingBot) report() (report bot.Report) {
	b.t.Helper()
	assertNoCrash(b.t, b.End())
	_ = b.command.Wait() // the report says which games were won
	playtest.Check(b.t, json.Unmarshal([]byte(b.output.String()), &report))
	return report
}

func TestABotStaysThroughACrashAndAChangeOfLevelUntilTheRoomCloses(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	host := server.pipe().Player
	pass := claimName(host, "Ann")
	code := hostRoom(host, "hall --watch")
	const crashesInFog = `
import json, sys
for n, line in enumerate(sys.stdin):
    frame = json.loads(line)
    assert (n == 0) == (frame["event"] == "start") and "?" not in "".join(frame["map"])
    if frame["status"] == "playing": print("e" if frame["level"] == "hall" else "oops", flush=True)`
	ann := startStayingBot(t, server.listening["SSH"], code, pass, slices.Concat([]string{"--name", "Ann"}, pythonStarter(t)[:2], []string{"-c", crashesInFog})...)
	host.Expect("Ann (bot) joined.")
	host.Enter("rooms --json").Expect(`"players":1`, `"bots":1`)
	host.Enter("who").Expect("Ann (bot)")
	host.Enter("start").Expect("Ann (bot) finished", "Wins: Ann(bot) 1")
	host.Enter("set fog on", "rematch").Expect("Ann (bot) has given up this race.", "Final standings")
	host.Enter("set fog off", "rematch maze:7").Expect("Ann (bot) has given up this race.", "Final standings")
	host.Enter("rematch hall").Expect("Wins: Ann(bot) 2")
	host.Enter("leave")

	ann.Expect("The room has closed.")
	var rows []string
	for _, result := range ann.report() {
		rows = append(rows, fmt.Sprintf("%d %s %s %.19s", result.Round, result.Level, result.Status, result.Problem))
	}
	assertEqual(t, "the report", strings.Join(rows, "|"), "1 hall won |2 hall stopped the program crashed|3 maze:7 stopped the program printed|4 hall won ")

	host.Enter("scores hall --json").Expect(`"replay":"`)
	host.Enter("replay " + strings.TrimSuffix(host.Expect(`"`), `"`)).Expect("Ann (bot) in hall")
}

func TestAStayingBotIsNotIdleBetweenRoundsAndEndsWhenRemoved(t *testing.T) {
	t.Parallel()
	server := startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(3)}), "--idle-timeout", "3s")
	teacher := server.teacher()
	code := hostRoom(teacher.Player, "hall --watch")
	seated := server.connect(playtest.Login{Command: "bot --stay --room " + code})
	name := regexp.MustCompile(`(\S+ \(bot\)) joined`).FindStringSubmatch(teacher.Expect("(bot) joined."))
	teacher.End()
	server.pipe().End() // this one came after the bot, so the bot too has had time to be dropped

	teacher = server.teacher()
	teacher.Enter("rejoin "+code, "start")
	seated.Expect(`"event":"start"`, `"round":1`)
	teacher.Enter("end").Expect("Final standings")
	teacher.Enter("rematch").Expect("Get ready")
	// The late line belongs to the first round, and is not played in the second.
	seated.Enter("e").Expect(`"status":"lost"`, `"round":1`, `"moves":0`, `"event":"start"`, `"round":2`)
	seated.Enter("resign").Expect(`"status":"lost"`, `"round":2`)
	teacher.Expect("Final standings")
	teacher.Enter("standings").Expect("out")
	teacher.Enter("who --json").Expect(`"bot":true`)
	teacher.Enter("remove " + name[1])
	assertEqual(t, "the exit status", seated.Status(), failed)
	assertEqual(t, "the number of frames", strings.Count(seated.End(), "\n"), 4)
}

// readFrame reads a bot's next frame.
func readFrame(t *testing.T, p *playtest.SSHPlayer) (frame render.Frame) {
	t.Helper()
	playtest.Check(t, json.Unmarshal([]byte(p.Expect("\n")), &frame))
	return frame
}

func TestBotsPlayBothSidesOfAChaseInTurn(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	host := server.pipe().Player
	code := hostRoom(host, "chase --watch --reveal")
	target := server.connect(playtest.Login{Command: "bot --room " + code})
	host.Expect("(bot) joined.")
	searcher := server.connect(playtest.Login{Command: "bot --stay --room " + code})
	host.Expect("(bot) joined.")
	host.Enter("start")

	// Following the hints finds a target that keeps still.
	seen := readFrame(t, searcher)
	searcher.Enter("stay")
	assertEqual(t, "the event if a searcher stays", readFrame(t, searcher).Event, "invalid")
	seen.Hint = seen.Exits[0]
	for seen.Status == "playing" {
		if seen.Side != "searcher" || *seen.SearchesLeft != 16-seen.Moves || strings.Contains(strings.Join(seen.Map, ""), "T") {
			t.Fatalf("the searcher sees %+v", seen)
		}
		searcher.Enter(string(seen.Hint))
		if seen.Moves%2 == 1 {
			hiding := readFrame(t, target)
			if hiding.Status != "playing" {
				assertEqual(t, "the target's status", hiding.Status, "lost")
			} else if at := hiding.Searchers[0]; hiding.Side != "target" || hiding.Map[at[0]][at[1]] != 'I' || hiding.Map[*hiding.Row][*hiding.Column] != 'T' {
				t.Fatalf("the target sees %+v", hiding)
			} else {
				target.Enter("nonsense")
				assertEqual(t, "the event after nonsense", readFrame(t, target).Event, "invalid")
				target.Enter("stay")
			}
		}
		seen = readFrame(t, searcher)
	}
	assertEqual(t, "the searcher's status", seen.Status, "won")
	assertContains(t, seen.Message, "(bot) found ", "(bot). The searchers win!")
	assertEqual(t, "the target's exit status", target.Status(), failed)
}

func TestTheStartersHoldATournamentOnTheProjector(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send a process Ctrl-C")
	}
	programs := [][]string{pythonStarter(t)}
	for _, source := range compiledStarters {
		programs = append(programs, compileStarter(t, source))
	}
	server := startServer(t)
	teacher := server.teacher().Player
	code := hostRoom(teacher, "chase --watch --reveal")
	page := openWall(t, projectorAddress(server, code))
	var bots []*stayingBot
	for i, args := range programs {
		name := longName(i)
		pass := claimName(server.pipe().Player, name)
		bots = append(bots, startStayingBot(t, server.listening["SSH"], code, pass, append([]string{"--name", name}, args...)...))
		teacher.Expect(name + " (bot) joined.")
	}
	teacher.Enter("set target "+longName(3), "start").Expect(longName(3) + " (bot) is the target.")
	page.shows(longName(0)+" (bot)", "searches left")
	page.screenshot("tournament-chase")
	teacher.Expect("Final standings")
	page.shows("win")
	page.screenshot("tournament-result")
	for i := range 3 { // the others have their turns, cut short once the target has answered
		teacher.Enter("rematch").Expect(longName(i)+" (bot) is the target.", "Go!")
		for line := ""; !strings.Contains(line, "12 searches left") && !strings.Contains(line, "win"); {
			line = teacher.Expect("\n")
		}
		teacher.Enter("end").Expect("Final standings")
	}

	for i, each := range bots {
		each.Expect("[round 4]", "Waiting for a round")
		playtest.Check(t, each.command.Process.Signal(os.Interrupt))
		report := each.report()
		assertEqual(t, "the number of rounds", len(report), 4)
		for round, result := range report {
			if result.Problem != "" || (result.Side == "target") != (round == (i+1)%4) {
				t.Errorf("%v: %+v", programs[i], result)
			}
		}
	}
}

func TestABotStaysInAChaseOnAnotherNode(t *testing.T) {
	starter, c := pythonStarter(t), startCluster(t)
	host := c.on(0, c.pipe).Player
	code := hostRoom(host, "chase --watch")
	target := c.on(1, c.pipe)
	target.Enter("bot --stay --room " + code)
	host.Expect("(bot) joined.")
	searcher := startStayingBot(t, c.listening["SSH"], code, "", starter...)
	host.Expect("(bot) joined.")
	host.Enter("start")
	target.Expect(`"event":"start"`, `"side":"target","searchers":[[`, `"searches_left":14`)
	target.Enter("resign")
	host.Expect("has given up this chase.", "Final standings")
	host.Enter("rematch")
	target.Expect(`"round":2,"side":"searcher"`)
	host.Enter("end", "leave")
	searcher.Expect("The room has closed.")
	if report := searcher.report(); report[0].Side != "searcher" || report[0].Problem != "" || report[0].Moves == 0 {
		t.Errorf("the report is %+v", report)
	}
}

func TestARefusedBotDoesNotSayThatItIsWaiting(t *testing.T) {
	t.Parallel()
	args := []string{"--server", startServer(t).listening["SSH"], "--name", "ada", "--room", "ABCD", "--stay"}
	_, stderr, status := runBot(t, t.TempDir(), "not-the-pass", append(args, pythonStarter(t)...)...)
	assertEqual(t, "the exit status", status, failed)
	assertContains(t, stderr, "Asking for a seat", "pass")
	assertLacks(t, stderr, "Waiting for a round")
}
