package e2e

import (
	"fmt"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

func TestThirtyPlayersSeeOnlyTheirOwnGames(t *testing.T) {
	server := startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(40)}))
	players := make([]*playtest.SSHPlayer, 30)
	for i := range players {
		players[i] = server.pipe()
		players[i].Enter("play hall").Expect("Moves: 0")
	}
	// In each round one more player stops, and the rest take a step at the same time.
	for round := range players {
		for _, p := range players[round:] {
			p.Enter("e")
		}
	}
	for i, p := range players {
		p.Stdin.Close()
		seen := p.End()
		assertEqual(t, "the number of boards", strings.Count(seen, "Moves: "), i+2)
		last := fmt.Sprintf("X%sP%sEX\n", strings.Repeat(".", i+1), strings.Repeat(" ", 38-i))
		p.Expect(last, fmt.Sprintf("Moves: %d\n", i+1))
	}
}

func TestArrowKeysMoveAtOnceAndTheBoardStaysInPlace(t *testing.T) {
	p := startServer(t).terminal()
	p.Enter("play maze1").See("Moves: 0")
	screen := p.Type(right+"\x1bOC").See("Moves: 2", "XX. . P     XX")
	assertEqual(t, "the number of boards", strings.Count(screen, "Moves:"), 1)
	p.Type(up).See("Moves: 2", "a wall")
	p.Type(left).See("Moves: 3", "lost")
	p.Type(right+down+down+left+left+left).See("Moves: 8", "Congratulations", "shortest is 6", "Play again?")
	p.Enter("no").See("Goodbye", "warren>")
}

func TestLinesAreEditedAndRecalled(t *testing.T) {
	p := startServer(t).terminal()
	p.Type("lvels"+left+left+left+left+"e\r").See("warren> levels\n", "blizzard")
	p.Enter("help quit").See("Leave the game")
	p.Type(up + up + " world\r").See("warren> levels world\n")
}

func TestALargeMazeScrollsWithThePlayer(t *testing.T) {
	p := startServerIn(t, withLevels(t, map[string]string{"long.txt": corridor(150)})).terminal()
	assertLacks(t, p.Enter("play long").See("Moves: 0", "More to the east", "XXP"), "E XX")
	p.Enter(strings.Repeat("e", 75)).See("Moves: 75", "More to the east and west", ". P")
	p.Enter(strings.Repeat("e", 74)).See("Moves: 149", "More to the west\n", ". P E XX")
}

func TestTheCoursesLargestMazeFitsTheScreenWhole(t *testing.T) {
	p := startServer(t).terminal()
	screen := p.Enter("play maze8").See("maze8   Moves: 0\n", "move>")
	assertEqual(t, "the number of rows", strings.Count(screen, "\nXX"), 20)
}

func TestAGameKeepsTheLevelThatItBeganWith(t *testing.T) {
	server := startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(2)}))
	p := server.pipe()
	p.Enter("play hall").Expect("Moves: 0")

	server.editHall(5)

	p.Enter("ee").Expect("won in 2 moves")
	p.Enter("yes", "hall", "eeeee").Expect("won in 5 moves")
}

func TestStoppingTellsThePlayers(t *testing.T) {
	server := startServer(t)
	inMenu, inGame := server.pipe(), server.terminal()
	inGame.Enter("play maze1", maze1Solution[:2]).See("Moves: 2")
	server.stop()
	inMenu.Expect("The server is stopping")
	inGame.See("The server is stopping")
	assertEqual(t, "the exit status", inMenu.Status(), 0)
}

func TestThereIsNoForwardingAgentOrSubsystem(t *testing.T) {
	server := startServer(t, "--levels", t.TempDir())
	client := server.pipe().Client
	if _, err := client.Dial("tcp", server.listening["SSH"]); err == nil {
		t.Error("a port was forwarded from the client")
	}
	if _, err := client.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("a port was forwarded to the client")
	}
	session, err := client.NewSession()
	playtest.Check(t, err)
	if accepted, _ := session.SendRequest("auth-agent-req@openssh.com", true, nil); accepted {
		t.Error("an agent was accepted")
	}
	if session.RequestSubsystem("netconf") == nil {
		t.Error("an unknown subsystem was accepted")
	}
}

func TestTypingAheadSkipsNoAnswer(t *testing.T) {
	startServer(t).terminal().Enter("play maze1", maze1Solution, "no").Expect("Congratulations", "Goodbye")
}
