package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"warren/internal/client/load"
	"warren/internal/testkit/playtest"
)

func TestLoadPlaysEveryGameOverEveryTransport(t *testing.T) {
	s := startServer(t)
	script := loadScript(t, "expect Warren", "send play maze1", "expect Moves: 0", "send q", "expect warren>", "send quit", "expect Goodbye")
	for _, listener := range []string{"SSH", "Telnet", "Web"} {
		for _, terminal := range []string{"--pty", "--no-pty"} {
			t.Run(listener+terminal, func(t *testing.T) {
				way := []string{"--transport", strings.ToLower(listener), terminal}
				assertEqual(t, "moves", runLoad(t, s.listening[listener], way...).passed().Moves, 12)

				scripted := runLoad(t, s.listening[listener], append(way, "--script", script, "--named", "--think", "0s")...).passed()
				assertEqual(t, "the scenario", scripted.Scenario, load.Scripted)
				assertEqual(t, "the script's moves", scripted.Moves, 3*scripted.Logins)
			})
		}
	}
}

func TestLoadRunsEveryScenario(t *testing.T) {
	s := startServer(t)
	for flags, want := range map[string]struct{ logins, moves int64 }{
		"solo --ramp 100ms":             {3, 12},
		"solo --stalled 2 --flooding 1": {3, 12},
		"bell --clients 50 --ramp 12h":  {50, 200},
		"idle":                          {3, 3},
		"churn --duration 1ns":          {3, 9},
	} {
		t.Run(flags, func(t *testing.T) {
			report := runLoad(t, s.listening["SSH"], strings.Fields("--scenario "+flags)...).passed()
			assertEqual(t, "log-ins", report.Logins, want.logins)
			assertEqual(t, "moves", report.Moves, want.moves)
		})
	}
}

func TestLoadRacesInEveryGame(t *testing.T) {
	s := startServer(t)
	for listener, flags := range map[string]string{
		"SSH":    "--game maze --stalled 1 --flooding 1",
		"Telnet": "--game manhunt --transport telnet --no-pty",
		"Web":    "--game world --transport web --named",
	} {
		t.Run(listener, func(t *testing.T) {
			t.Parallel() // each waits for a countdown
			assertEqual(t, "moves", runLoad(t, s.listening[listener], strings.Fields("--scenario race "+flags)...).passed().Moves, 12)
		})
	}
}

func TestLoadWinsEveryGameAndBeginsAgain(t *testing.T) {
	for _, game := range []string{"maze", "manhunt", "world"} {
		t.Run(game, func(t *testing.T) {
			s := startServer(t)
			report := runLoad(t, s.listening["SSH"], "--game", game, "--named", "--clients", "1", "--think", "1us", "--duration", "600us").passed()
			assertEqual(t, "moves", report.Moves, 600)
			if len(scoresSeenBy(t, s.pipe().Player, game+":1")) != 1 {
				t.Error("no win was recorded")
			}
		})
	}
}

func TestForgetLoadTestRemovesThoseNamesAndNoOthers(t *testing.T) {
	s := startServer(t)
	claimNameForLogin(s.pipe().Player, "Ada")
	claimNameForLogin(s.pipe().Player, "loadtester")
	db := openDatabase(t, s.data)

	assertContains(t, runLoad(t, s.listening["SSH"], "--named").stderr, "forget --load-test")
	runLoad(t, s.listening["Telnet"], "--transport", "telnet", "--named", "--scenario", "churn", "--think", "0s", "--duration", "1s").passed()
	assertEqual(t, "players", storedValue[int](t, db, "SELECT COUNT(*) FROM players"), 8)

	assertContains(t, s.teach("forget --load-test"), "Deleted 6 players")
	assertEqual(t, "those left", storedValue[string](t, db, "SELECT STRING_AGG(name, ',' ORDER BY name) FROM players"), "Ada,loadtester")
}

func TestLoadReportsAsJSONOrATable(t *testing.T) {
	command := shortLoadCommand(startServer(t).listening["SSH"])
	var fields map[string]json.RawMessage
	playtest.Check(t, json.Unmarshal([]byte(runLoadCommand(t, command...).stdout), &fields))
	assertEqual(t, "clients, moves and failures", fmt.Sprintf("%s %s %s", fields["clients"], fields["moves"], fields["failures"]), "3 12 0")

	table := runLoadCommand(t, slices.DeleteFunc(command, func(word string) bool { return word == "--json" })...)
	assertContains(t, strings.Join(strings.Fields(table.stdout), " "), "solo over ssh: 3 clients", "p99 ms", "Log-ins 3 ", "Moves 12 ", "Failures: 0")
}
