package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/games"
	"warren/internal/testkit/playtest"
)

func TestTerminalHandlesLineEndsErasuresAndJunk(t *testing.T) {
	server := startServer(t)
	for name, test := range map[string]struct {
		keys    string
		notices int
	}{
		"LF":              {keys: "help\n"},
		"CR":              {keys: "help\r"},
		"CR NUL":          {keys: "help\r\x00"},
		"backspace":       {keys: "helx\bp\r"},
		"delete":          {keys: "helx\x7fp\r"},
		"terminal reply":  {keys: "\x1b]11;rgb:0000/0000/0000\ahelp\r"},
		"no line end":     {strings.Repeat("x", 1<<20) + "\rhelp\r", 1},
		"endless escapes": {"\x1b" + strings.Repeat("1", 300) + "\rhelp\r", 1},
	} {
		for _, term := range []string{"", "xterm"} {
			t.Run(name+" on "+term, func(t *testing.T) {
				p := playtest.Login{Term: term}.Connect(t, server.listening["SSH"])
				seen := p.Type(test.keys + "quit\n").End()
				assertEqual(t, "the exit status", p.Status(), 0)
				assertEqual(t, "the number of helps", strings.Count(seen, "Commands"), 1)
				assertEqual(t, "the number of notices", strings.Count(seen, "too long"), test.notices)
				assertLacks(t, seen, "no command", "not on the menu")
				if term != "" {
					assertEqual(t, "the number of CRLFs", strings.Count(seen, "\r\n"), strings.Count(seen, "\n"))
				}
			})
		}
	}
}

func TestTerminalPastesArePlayedInOrder(t *testing.T) {
	p := startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(22)})).terminal()
	p.Enter("play hall").Type("\x1b[200~e\ne\n\x1b[201~").See("Moves: 2\n", "XX. . P")
	p.Type(strings.Repeat("w\n", 2) + strings.Repeat("e\nw\n", 8) + strings.Repeat("e\n", 22)).See("won in 42 moves")
}

func TestTerminalBackspaceTakesAWholeWideCharacter(t *testing.T) {
	p := startServer(t).terminal()
	p.Type("迷宫").See("warren> 迷宫\n")
	p.Type("\x7f").See("warren> 迷\n")
	p.Type("\r").See(`no command "迷".`)
}

func TestTerminalSizesAreClampedAndTextWrapsToThem(t *testing.T) {
	story := strings.Repeat("x", 600)
	server := startServerIn(t, withLevels(t, storyWorld(story)))
	for side, want := range map[int]int{0: 79, 1: 19, 40: 39, 65535: 499, 1<<32 - 1: 499} {
		p := rawTerminal(t, server, func(session *ssh.Session) {
			playtest.Check(t, session.RequestPty("xterm", side, side, nil))
		})
		seen := p.Enter("play story").Expect("move> ")
		widest := regexp.MustCompile(`x{10,}`).FindString(seen)
		assertEqual(t, fmt.Sprint("the row in a window of ", side), len(widest), want)
	}
	p := server.connect(playtest.Login{Term: "xterm", Width: 30, Height: 24})
	p.See("Type a number and press\nEnter, or type help. For a\nscreen reader, type plain.\n")
}

// storyWorld returns the files of a world that opens with the description.
func storyWorld(description string) map[string]string {
	return map[string]string{
		"story_grid.txt": "4 5\n",
		"story_text.txt": "6\n\nA wall.\n\n" + description + "\n\nBye.\n\nLost.\n\nA room.\n\nWon.\n",
	}
}

// rawTerminal opens a shell after requests that a Login cannot make.
func rawTerminal(t *testing.T, server *testServer, prepare func(*ssh.Session)) *playtest.Player {
	t.Helper()
	client, err := playtest.Login{}.Dial(server.listening["SSH"])
	playtest.Check(t, err)
	t.Cleanup(func() { _ = client.Close() })
	session, err := client.NewSession()
	playtest.Check(t, err)
	stdin, err := session.StdinPipe()
	playtest.Check(t, err)
	stdout, err := session.StdoutPipe()
	playtest.Check(t, err)
	prepare(session)
	playtest.Check(t, session.Shell())
	return playtest.Windowed(t, stdin, stdout, 80, 24)
}

func TestTerminalResizesRedrawAndTheLastWins(t *testing.T) {
	server := startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(50)}))
	rawTerminal(t, server, func(session *ssh.Session) {
		playtest.Check(t, session.RequestPty("xterm", 24, 80, nil))
		for width := 229; width >= 30; width-- {
			playtest.Check(t, session.WindowChange(24, width))
		}
	}).See("Type a number and press\n", "warren>")

	p := server.terminal()
	p.Enter("play hall").Type("ee").See("\n"+strings.Repeat("X", 53)+" ", "move> ee\n")
	for width := range 199 {
		playtest.Check(t, p.Session.WindowChange(24, 20+width%30))
	}
	p.Resize(140, 30)
	screen := p.See("\n"+strings.Repeat("X", 106)+" ", "move> ee\n")
	assertEqual(t, "the number of boards", strings.Count(screen, "Moves:"), 1)
}

var (
	colourCode = regexp.MustCompile(`\x1b\[[\d;]*m`)
	// A terminal mode, such as a hidden cursor or the alternate screen, would outlast the connection.
	modeCode = regexp.MustCompile(`\x1b\[\??[\d;]*[hlr]`)
)

func TestTerminalIsLeftAsItWasFound(t *testing.T) {
	for name, leave := range map[string]func(*testServer, *playtest.SSHPlayer){
		"interrupt": func(_ *testServer, p *playtest.SSHPlayer) {
			p.Type("ee\x03").See("XXE", "warren>\n")
			assertLacks(t, p.Received(), "Moves: 2")
			p.Type("\x03").See("Goodbye.")
		},
		"end of input": func(_ *testServer, p *playtest.SSHPlayer) { p.Type("\x04") },
		"shutdown":     func(server *testServer, _ *playtest.SSHPlayer) { server.stop() },
	} {
		t.Run(name, func(t *testing.T) {
			server := startServer(t)
			p := server.terminal()
			p.Enter("play maze1").See("Moves: 0", "move>")
			leave(server, p)
			assertEqual(t, "the exit status", p.Status(), 0)
			seen := p.End()
			assertEqual(t, "the mode set", modeCode.FindString(seen), "")
			colours := colourCode.FindAllString(seen, -1)
			assertEqual(t, "the last style", colours[len(colours)-1], "\x1b[m")
			if tail := seen[strings.LastIndex(seen, "\n")+1:]; !regexp.MustCompile(`(^|\r\x1b\[[JK])(\r|\x1b\[\d*[AJK])*$`).MatchString(tail) {
				t.Errorf("the cursor is left after %q", tail)
			}
		})
	}
}

func TestControlCharactersInOthersTextNeverReachATerminal(t *testing.T) {
	const hostile = "a\x1b[5Jb\u009bc\u202ed"
	files := storyWorld("Before " + hostile + " after.")
	files[hostile+".txt"], files["bad"+hostile+".txt"] = corridor(2), hostile
	server := startServerIn(t, withLevels(t, files))
	p := server.connect(playtest.Login{User: "u" + hostile, Term: "xterm"})
	p.Enter("levels", "play "+hostile, "play bad"+hostile, "q").End()
	playtest.Eventually(t, "the log names the refused file", func() bool { return strings.Contains(server.log.String(), "bada") })
	story := server.terminal()
	story.Enter("play story").See("Before a", "bcd after.")
	assertLacks(t, p.Received()+story.Received()+server.log.String(), "\x1b[5J", "\u009b", "\u202e")
}

func TestColourFollowsTheTerminalTypeAndNoColor(t *testing.T) {
	server := startServer(t)
	for _, test := range []struct {
		login           playtest.Login
		colour, escapes bool
	}{
		{playtest.Login{Term: "xterm"}, true, true},
		{playtest.Login{Term: "xterm", Env: map[string]string{"NO_COLOR": ""}}, true, true},
		{playtest.Login{Term: "xterm", Env: map[string]string{"NO_COLOR": "1"}}, false, true},
		{playtest.Login{Term: "vt100"}, false, true},
		{playtest.Login{Term: "dumb"}, false, false},
	} {
		p := server.connect(test.login)
		p.Enter("play maze1", "e").See("Moves: 1", "X.", "P", "E")
		assertEqual(t, fmt.Sprint("colour for ", test.login), colourCode.MatchString(p.Received()), test.colour)
		assertEqual(t, fmt.Sprint("escapes for ", test.login), strings.Contains(p.Received(), "\x1b"), test.escapes)
	}
}

// askPlain enters a line, and returns the answer with each run of white space as one space.
func askPlain(p *playtest.SSHPlayer, input string) string {
	return strings.Join(strings.Fields(p.Enter(input).Expect("\n", "> ")), " ")
}

var plainSentence = regexp.MustCompile(`You are at (row \d+, column \d+)\. Open: ([a-z, ]+)\. Tried: ([a-z, ]+)\.`)

// exploreInPlainMode wins a maze or world by depth-first search, using only the sentences of plain mode.
// After a loss it starts again, and avoids the step that lost.
func exploreInPlainMode(t *testing.T, p *playtest.SSHPlayer, level string) {
	t.Helper()
	fatal := map[string]bool{}
	var retreat []string
	for heard := askPlain(p, "play "+level); !strings.Contains(heard, "you won"); {
		match := plainSentence.FindStringSubmatch(heard)
		if match == nil {
			t.Fatalf("there is no sentence in %q", heard)
		}
		way := ""
		for i, d := range games.Directions() {
			if strings.Contains(match[2], d.Name()) && !strings.Contains(match[3], d.Name()) && !fatal[match[1]+d.Name()] {
				way, retreat = d.Name(), append(retreat, games.Directions()[(i+2)%4].Name())
				break
			}
		}
		if way == "" {
			if len(retreat) == 0 {
				t.Fatalf("every way is tried: %q", heard)
			}
			way, retreat = retreat[len(retreat)-1], retreat[:len(retreat)-1]
		}
		if heard = askPlain(p, way); strings.Contains(heard, "you lost") {
			fatal[match[1]+way], retreat = true, nil
			heard = askPlain(p, "play "+level)
		}
	}
}

// huntInPlainMode wins a manhunt by following the hints of plain mode.
func huntInPlainMode(t *testing.T, p *playtest.SSHPlayer, level string) {
	t.Helper()
	askPlain(p, "play "+level)
	// There is no hint before the first search.
	for heard := askPlain(p, "east"); !strings.Contains(heard, "you won"); {
		hint := regexp.MustCompile(`further (\w+)`).FindStringSubmatch(heard)
		if hint == nil {
			t.Fatalf("there is no hint in %q", heard)
		}
		heard = askPlain(p, hint[1])
	}
}

func TestEveryGameCanBeWonInPlainMode(t *testing.T) {
	server := startServer(t)
	for level, win := range map[string]func(*testing.T, *playtest.SSHPlayer, string){
		"maze8": exploreInPlainMode, "kite": exploreInPlainMode, "test1": huntInPlainMode,
	} {
		t.Run(level, func(t *testing.T) {
			p := playtest.Login{Term: "xterm", Command: "plain"}.Connect(t, server.listening["SSH"])
			p.Expect("warren> ")
			for _, input := range []string{"play " + level, "map", "look"} {
				askPlain(p, input)
			}
			win(t, p, level)
			assertLacks(t, p.Received(), "\x1b", "XX", "##", "??", "_ _")
		})
	}
}
