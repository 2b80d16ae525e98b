package e2e

import (
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

const shiftRight, shiftDown = "\x1b[1;2C", "\x1b[1;2B"

// bends is a maze whose first corridor bends twice before it reaches a junction, 6 moves from the start.
const bends = "XXXXXXX\nXS  X X\nXXX X X\nXXX   X\nXXXXXEX\n"

func TestAWorldTakesAnAdventurersWords(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	for name, p := range map[string]*playtest.SSHPlayer{"a guest": server.pipe(), "a teacher": server.teacher()} {
		t.Run(name, func(*testing.T) {
			p.Enter("play lighthouse", "take fish", "score").Expect("You take (f).", "Your score is -4.")
			p.Enter("unlock door", "open door", "pull lever", "key").Expect("just walk", "just walk", "just walk", "You see no such thing")
			p.Enter("go east", "get the oil", "drop all").Expect("smells of tar", "You take (o).", "You drop (o). You drop (f).")
			p.Enter("take all", "i", "x can").Expect("You take (o). You take (f).", "beginning to smell", "knocks against your knee")
			p.Enter("restart").Expect("The light on Gannet Rock", "A dead fish (f) lies", "Moves: 0")
			assertLacks(t, p.Received(), "not in a room", "teachers only", "not a move", "Use it like this")
		})
	}
}

func TestARaceTakesAnAdventurersWordsAndItsHostsCommands(t *testing.T) {
	t.Parallel()
	p := startServer(t).pipe().Player
	hostRoom(p, "lighthouse")
	p.Enter("start", "take dead fish", "unlock the door", "lock", "restart").Expect("You take (f).", "just walk", "locked", "only a team's player")
}

func TestAWordMadeOfMovesIsSaidToBeTakenSoAtATerminal(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	server.terminal().Enter("play lighthouse", "news").See("Taken as moves: north, east, west and south.", "Moves: 4")
	assertLacks(t, server.pipe().Enter("play lighthouse", "news").Expect("Moves: 4"), "Taken as")
}

func TestALineThatCrossesTheTrailSaysSo(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	server.pipe().Enter("play maze1", "eewes").Expect("a little lost", "Moves: 5")
	racer := server.pipe().Player
	hostRoom(racer, "maze1")
	racer.Enter("start", "eewes").Expect("a little lost", "Moves: 5")
}

func TestTheMenuPlaysALevelsNameAndSuggestsOnlyWhatCanBeUsed(t *testing.T) {
	t.Parallel()
	p := startServer(t).pipe()
	assertLacks(t, p.Enter("tell", "stats", "plya").Expect("Did you mean play?"), "pull?", "start?")
	for line, title := range map[string]string{"maze1": "maze1", "maze 2": "maze2", "world 4": "lighthouse", "world kite": "kite"} {
		p.Enter(line).Expect("\n"+title+"\n", "Moves: 0")
		p.Type("\x03").Expect("warren> ")
	}
}

func TestAnEndingStaysInViewOnASmallScreen(t *testing.T) {
	t.Parallel()
	p := startServer(t).connect(playtest.Login{Term: "xterm", Width: 40, Height: 20})
	p.Enter("play lighthouse", "nww").See("The turf bears you", "Game over", "Type restart for another go")
	p.Enter("restart", "nww", "").See("8  Lobby")
}

func TestHelpFitsTheWindowForATeacherInARoom(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	server.teach("class new 7b")
	login := server.teacherLogin()
	login.Term, login.Width, login.Height = "xterm", 80, 24
	p := server.connect(login)
	p.See("warren>")
	p.Enter("help").See("warren> help\n", "Commands", "Lesson", "announce")
	p.Enter("host lighthouse --class 7b --together").See("others type")
	p.Enter("help").See("Commands", "Playing", "rematch", "assign", "examine THING", "Press Enter to go back.")
	p.Enter("help lesson").See("announce TEXT")
}

func TestABadOptionIsNamedWithTheGoodOnes(t *testing.T) {
	t.Parallel()
	p := startServer(t).teacher()
	p.Enter("assign 7b maze1 --deu friday").Expect("There is no option --deu.", "--due", "--max-moves", "Use it like this: assign")
	p.Enter("assign 7b maze1 --max-moves few").Expect(`--max-moves cannot be "few".`)
	p.Enter("assign 7b maze1 --due").Expect("--due needs a value.")
	p.Enter("scores maze1 -x").Expect("There is no option -x.", "--json")
}

func TestTabCompletesCommandsAndLevels(t *testing.T) {
	t.Parallel()
	server := startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(2), "halt.txt": corridor(3), "held/hard.txt": corridor(4)}))
	p := server.terminal()
	p.Type("pla\t").See("plain  play")
	p.Type("y\th\t").See("warren> play hal")
	p.Type("\t").See("hall  halt")
	p.Type("t\t\r").See("halt   Moves: 0")
	assertLacks(t, p.Type("\x03play he\t\r").See("no level"), "hard")
	p.Type("login Nobody\ta-b\tc\r").See("login Nobody " + strings.Repeat("*", 5))
	startServer(t).terminal().Enter("play kite").Type("exa\t").See("move> examine")
	server.pipe().Enter("pla\tmaze1").Expect(`There is no command "pla"`)
}

func TestShiftWithAnArrowRunsToTheNextJunction(t *testing.T) {
	t.Parallel()
	server := startServerIn(t, withLevels(t, map[string]string{"bends.txt": bends}))
	alone, racer := server.terminal(), server.terminal().Player
	alone.Enter("play bends").See("Moves: 0")
	hostRoom(racer, "bends")
	racer.Enter("start").See("Moves: 0")
	for _, p := range []*playtest.Player{alone.Player, racer} {
		p.Type(shiftRight).See("Moves: 6")
		p.Type(shiftRight).See("Moves: 6", "a wall")
		p.Type(shiftDown).See("won in 7 moves")
	}
	racer.Enter("rematch").See("Moves: 0")
	racer.Type(shiftRight + shiftDown).See("Moves: 6")
	racer.Enter("n").See("Moves: 7")
	assertLacks(t, racer.Screen(), "Congratulations")
}
