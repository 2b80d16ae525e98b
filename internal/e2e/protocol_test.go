package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

// A botFrame is one line of the bot protocol, with the fields that these tests read.
type botFrame struct {
	Status, Event string
	Map           []string
}

func nextFrame(t *testing.T, p *playtest.Player) botFrame {
	t.Helper()
	var frame botFrame
	p.Expect(`{"game"`)
	playtest.Check(t, json.Unmarshal([]byte(`{"game"`+p.Expect("\n")), &frame))
	return frame
}

func TestABotGetsExactlyOneObjectForEachLine(t *testing.T) {
	p := startServer(t).connect(playtest.Login{Command: "bot maze1"})
	p.Enter("e", "", "# a note", "help", "ee", strings.Repeat("x", 5000), "n", " W ", "east", "e", "s", "s", "w", "w")
	assertEqual(t, "the exit status", p.Status(), 0)

	lines := strings.Split(strings.TrimSuffix(p.End(), "\n"), "\n")
	assertEqual(t, "the first line", lines[0], `{"game":"maze","level":"maze1","status":"playing","moves":0,"row":1,"column":1,"exits":["e"],`+
		`"map":["XXXXXXX","XP    X","XXX X X","XE  X X","XXXXXXX"],"event":"start","message":""}`)
	var events []string
	var frame botFrame
	for _, text := range lines {
		playtest.Check(t, json.Unmarshal([]byte(text), &frame))
		events = append(events, frame.Event)
	}
	assertEqual(t, "the events", fmt.Sprint(events),
		"[start moved invalid invalid invalid invalid invalid blocked revisited revisited moved moved moved moved moved]")
	assertEqual(t, "the last status", frame.Status, "won")
}

func TestABotInFogOrWithNoMap(t *testing.T) {
	server := startServer(t)
	p := server.telnet()
	p.Enter("bot --fog maze1")
	assertEqual(t, "the map", fmt.Sprint(nextFrame(t, p.Player).Map), "[XXX???? XP ???? XXX???? ??????? ???????]")
	assertLacks(t, server.run("bot test1 --no-map"), `"map"`, `"hint"`)
}

func TestBotsAreMarkedAndRankedApart(t *testing.T) {
	server := startServer(t)
	person := server.pipe()
	pass := claimName(person.Player, "Ann")
	person.Enter("play maze1", "ew"+maze1Solution).Expect("Recorded for Ann")

	login := playtest.Login{User: "Ann", Env: map[string]string{"WARREN_PASS": pass}, Command: "bot maze1"}
	server.connect(login).Enter(strings.Split(maze1Solution, "")...).Expect("Recorded for Ann")
	person.Enter("scores maze1 --json").Expect(`"rank":1,"player":"Ann","moves":8`, `"bot":false`, `"rank":1,"player":"Ann","moves":6`, `"bot":true`)

	login.Env["WARREN_PASS"] = "not-the-pass"
	refused := server.connect(login)
	assertEqual(t, "the exit status", refused.Status(), 1)
	assertEqual(t, "the output", refused.End(), "")
}

func TestABotTakesASeatInARace(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	host := server.pipe()
	bot := server.connect(playtest.Login{Command: "bot --room " + hostRoom(host.Player, "maze1")})
	assertEqual(t, "the first event", nextFrame(t, bot.Player).Event, "start")
	bot.Enter(strings.Split(maze1Solution, "")...)
	host.Enter("start", maze1Solution).Expect("Final standings", "1.", "1.", "(bot)")
	assertEqual(t, "the exit status", bot.Status(), 0)
	assertEqual(t, "the number of lines", strings.Count(bot.End(), "\n"), 1+len(maze1Solution))
}

func TestItemsSurviveAResumeAndPointsRankFirst(t *testing.T) {
	server := startServerIn(t, withLevels(t, map[string]string{
		"shed_nodes.txt": "4\n1 3\nN 0 0 0 0 0\nN 1 2 0 0 0\nO 2 3 1 0 0 k 4 5\nN 3 0 0 0 0\n",
		"shed_text.txt":  "6\n\nNowhere.\n\nA yard.\n\nA shed.\n\nA loft.\n\nIt is locked.\n\nThe key turns.\n",
		"shed_items.txt": "2\n\nk 1 1\nA key (k) lies here.\nYou have a key.\n\ng 2 10\nGold (g) glints.\nYou have gold.\n",
	}))
	quick := server.pipe()
	claimName(quick.Player, "Quick")
	quick.Enter("play shed", "n", "TAKE K", "nn").Expect("A key (k) lies here.", "It is locked.", "The key turns.", "A shed.", "won with 1 point, in 2 moves")

	rich := server.pipe()
	claimName(rich.Player, "Rich")
	rich.Enter("play shed", "t k", "drop k", "t k", "n", "t g", "sn", "map").Type("\x03").Expect("fits no map", "warren> ")
	rich.Enter("resume", "i", "n").Expect("You have gold.", "Moves: 3   Points: 11", "won with 11 points, in 4 moves", "replay ")
	rich.Enter("replay "+strings.TrimSpace(rich.Expect("\n"))).Expect("Points: 1 ", "Points: 0 ", "Points: 11 ", "The end: won.")
	rich.Enter("scores shed --json").Expect(`"rank":1,"player":"Rich"`, `"points":11`, `"rank":2,"player":"Quick"`)

	bot := server.connect(playtest.Login{Command: "bot shed"})
	bot.Enter("take k").Expect(`"place":1,"exits":[],"items":["k"],"carrying":[],"points":0`, `"exits":["n"],"items":[],"carrying":["k"],"points":1,"event":"took"`)

	racer := server.terminal()
	racer.Enter("host shed", "start", "take k", "n").See("A shed.", "Gold (g) glints.", "Points: 1")
}
