package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

func fetch(t *testing.T, address string) (status int, body string) {
	t.Helper()
	response, err := http.Get(address)
	playtest.Check(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	playtest.Check(t, err)
	return response.StatusCode, string(data)
}

func awaitTeamReplay(p *playtest.Player) (id string) {
	p.Expect("The team wins!", "To watch it: replay ")
	return strings.TrimSpace(p.Expect("\n"))
}

func TestFourPlayersFinishLighthouseTogether(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	ann := server.terminal().Player
	ann.Enter("name Ann").See("You are now Ann")
	code := hostRoom(ann, "lighthouse --together")
	bob, cat := joinAs(server.pipe().Player, "Bob", code), joinAs(server.telnet().Player, "Cat", code)
	guest := server.pipe().Player
	guest.Enter("plain on", "join "+code).Expect(" joined.")
	ann.See("4 players")
	ann.Enter("start").See("Bob, Cat and ", " are here.")

	bob.Enter("e", "take o").Expect("You take (o).")
	ann.See("Bob leaves to the east.")
	cat.Enter("e", "take o").Expect("Bob (with o) is here.", "There is no such item here.")
	bob.Expect("Cat arrives.")
	bob.Enter("give the oil to cat").Expect("You give the can of lamp oil (o) to Cat.")
	cat.Expect("Bob gives you the can of lamp oil (o).")
	cat.Enter("wnwwn").Expect("sea comes up to meet you", "You start again.", "A full can of lamp oil (o)", "Moves: 5")
	ann.See("Cat died", "A full can of lamp oil (o)")
	ann.Enter("take o").See("You take (o).")
	bob.Enter("ne", "take k", "wwn").Expect("the iron door swings inwards")
	bob.Enter("nn").Expect("The lamp is bone dry")
	ann.Enter("nnnn").See("You have arrived.")
	bob.Enter("n").Expect("The wick catches.")
	cat.Enter("nnnn").Expect("The wick catches.")
	guest.Enter("nnnn")
	id := awaitTeamReplay(guest)
	ann.See("The team wins!", "replay "+id)
	assertContains(t, finalStandings(bob), "Ann arrived", "Bob found 2 items, passed on 1 item, opened 1 way and arrived.", "Cat died once")
	assertEqual(t, "the scores", ranking(scoresSeenBy(t, bob, "lighthouse")), "")

	address := "http://" + server.listening["Web"] + "/replay/" + id + "/game.json"
	assertContains(t, server.run("replay "+id), "The team of Ann, Bob and Cat in lighthouse", "(o) to Cat.", "Player 4 arrived.", "The end: won.")
	server.teach("forget Cat")
	_, replay := fetch(t, address)
	assertContains(t, replay, "The team of Ann and Bob", "(o) to Player 3.")
	assertLacks(t, replay, "Cat")

	server.teach("class new 7b")
	server.teach("assign 7b lighthouse")
	status, _ := fetch(t, address)
	assertEqual(t, "the status of an assignment's replay", status, http.StatusForbidden)
	bob.Enter("replay " + id).Expect("The end: won.")

	server.teach("forget Ann")
	server.teach("forget Bob")
	status, _ = fetch(t, address)
	assertEqual(t, "the status of a replay with no named player", status, http.StatusNotFound)
}

func TestATeamIsFoundInTheLobbyAndAWatcherFollowsOneOfIt(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	ann, bob, cat := server.terminal().Player, server.pipe().Player, server.terminal().Player
	claimName(bob, "Bob")
	bob.Enter("lobby", "watch me", "play with me").Expect("Bob: watch me", "Bob: play with me")
	ann.Enter("name Ann", "4").See("Add --together")
	ann.Enter("lighthouse --together").See("The game is played together.")
	bob.Expect("Ann has a room open, on lighthouse (team). Type 1 to go in.")
	bob.Enter("1").Expect("Waiting for Ann")
	ann.Enter("start").See("Bob is here.")
	bob.Enter("e").Expect("lamp oil (o)")
	cat.Enter("6", "bob").See("Following Bob", "lamp oil (o)")
	assertContains(t, server.run("rooms --json"), `"together":true`)
}

func TestATeamsMazeIsFoggedOnTheProjectorAndInItsReplay(t *testing.T) {
	t.Parallel()
	server := startServerIn(t, withLevels(t, map[string]string{"long.txt": "3 9\nXXXXXXXXX\nXS     EX\nXXXXXXXXX\n"}))
	ann := server.pipe().Player
	claimName(ann, "Ann")
	code := hostRoom(ann, "long --together")
	bob := joinAs(server.pipe().Player, "Bob", code)
	wall := tcpPlayer(t, server.listening["Web"]).Enter("GET /room/"+code+"/events HTTP/1.0", "")
	ann.Enter("start", "eee").Expect("Xb..P ???")
	wall.Expect(`"X.... ???"`)
	assertLacks(t, wall.Received(), "EX")
	bob.Enter("map").Expect("XP..a ???")
	ann.Enter("restart", "eeeeee").Expect("Ann has reached the goal.")
	bob.Enter("leave")

	var replay struct {
		Board  []string
		Frames []struct{ Cells [][3]int }
	}
	_, body := fetch(t, "http://"+server.listening["Web"]+"/replay/"+awaitTeamReplay(ann)+"/game.json")
	playtest.Check(t, json.Unmarshal([]byte(body), &replay))
	row := []byte(replay.Board[1])
	assertEqual(t, "the first board", string(row), "X. ??????")
	for _, frame := range replay.Frames {
		for _, change := range frame.Cells {
			if change[0] == 1 {
				row[change[1]] = byte(change[2])
			}
		}
	}
	assertEqual(t, "the last board", string(row), "X......EX")
}

func TestTheWallDropsATeamsTrailThroughAnAssignmentWhenTheGameEnds(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	server.teach("class new 7b")
	server.teach("assign 7b hall")
	ann := server.pipe().Player
	code := hostRoom(ann, "hall --together")
	ann.Enter("start", "eee").Expect("The team wins!")
	wall := tcpPlayer(t, server.listening["Web"]).Enter("GET /room/"+code+"/events HTTP/1.0", "")
	wall.Expect("The team wins!", "\n")
	assertLacks(t, wall.Received(), `"map"`)
}

func TestTheWallShowsATeam(t *testing.T) {
	server := startServer(t)
	ann := server.pipe().Player
	claimName(ann, "Ann")
	code := hostRoom(ann, "lighthouse --together")
	wall := openWall(t, "http://"+server.listening["Web"]+"/room/"+code)
	wall.shows("Playing together", "Ann")
	ann.Enter("start", "nww")
	wall.shows("Ann died, and starts again.", "arrived")
	ann.Enter("end", "rematch maze1", maze1Solution[:2])
	wall.shows("0 of 1 arrived")
	ann.Enter(maze1Solution[2:])
	wall.shows("The team wins!", "1 of 1 arrived")
}

func TestATeamPlaysOnTwoNodes(t *testing.T) {
	c := startCluster(t)
	ann := c.on(0, c.pipe).Player
	claimName(ann, "Ann")
	code := hostRoom(ann, "lighthouse --together")
	bob := joinAs(c.on(1, c.pipe).Player, "Bob", code)
	wall := c.nodes[1].followRoom(code)
	ann.Enter("start")
	bob.Expect("The game has started.")
	bob.Enter("e", "take o", "w", "give o Ann").Expect("Ann is here.", "(o) to Ann.")
	ann.Enter("ene", "take k", "wwnnn")
	bob.Expect("Ann leaves to the east.", "Ann has reached the goal.")
	wall.Expect("Ann has reached the goal.")
	bob.Enter("nnnn")
	bob.Enter("replay "+awaitTeamReplay(bob)).Expect("(o) to Ann.", "The end: won.")
}

func TestASmallScreenShowsATeamItsWaysOutAndWhoSpoke(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	ann := server.pipe().Player
	claimName(ann, "Ann")
	code := hostRoom(ann, "lighthouse --together")
	small := server.connect(playtest.Login{Term: "xterm", Width: 40, Height: 20}).Player
	small.Enter("join " + code).See("Waiting for Ann")
	ann.Enter("start")
	small.See("to the east.", "A dead fish (f)", "Ann is here.")
	ann.Enter("say everybody go north three times, and do not take the east door because the floor is rusted")
	small.See("Ann: everybody go north")
}
