package session_test

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"

	"warren/internal/text/styled"
	"warren/internal/transport/term"
	"warren/session"
)

// tap returns what a browser sends when a button is tapped. The main menu is screen 1.
func tap(screen, input string) string { return "\x15" + screen + " " + input + "\x1d" }

// runDice runs a session whose one game offers a line and a button. It returns the output, and the
// lines that the game and the command "unlock" were given.
func runDice(t *testing.T, terminal term.Terminal, input string) (output string, took []string) {
	t.Helper()
	commands := []session.Command{
		{Name: "dice", Menu: 1, Run: func(s *session.Session, _ []string) error {
			s.Goto(&session.Screen{
				Show:      func() { s.Print(session.Text(session.Normal, "Feeling lucky?").Offering("roll twice")) },
				Choices:   func() []styled.Choice { return []styled.Choice{{Label: "Throw", Input: "roll once"}} },
				Otherwise: func(input string) { took = append(took, input) },
			})
			return nil
		}},
		{Name: "unlock", Args: "PIN", Secret: "PIN", Run: func(_ *session.Session, args []string) error {
			took = append(took, args...)
			return nil
		}},
	}
	output = runOn(t, terminal, input, commands...)
	return output, took
}

// runOn runs a session to the end of its input, and returns the output.
func runOn(t *testing.T, terminal term.Terminal, input string, commands ...session.Command) string {
	t.Helper()
	var out bytes.Buffer
	conn := term.New(term.Options{Input: strings.NewReader(input), Output: &out, Terminal: terminal})
	conn.Serve(t.Context(), func(ctx context.Context, conn *term.Conn, _ term.Client) int {
		return session.Run(ctx, conn, session.Options{Commands: func() []session.Command { return commands }})
	}, term.Client{})
	return out.String()
}

var richBrowser = term.Terminal{Socket: 1, Rich: true}

func TestATapCountsOnlyOnItsOwnScreen(t *testing.T) {
	for name, test := range map[string]struct {
		input string
		want  []string
	}{
		"on its screen":          {tap("1", "1") + tap("2", "roll once"), []string{"roll once"}},
		"twice on the menu":      {tap("1", "1") + tap("1", "1"), nil},
		"twice on Back":          {"1\n" + tap("2", "quit") + tap("2", "quit") + "1\nroll\n", []string{"roll"}},
		"with no screen":         {"1\n" + tap("", "roll") + "\x1d", nil},
		"after half a line":      {"1\nsay hel" + tap("2", "roll once"), []string{"roll once"}},
		"in place of a secret":   {"1\nunlock\n" + tap("2", "roll twice") + "roll\n", []string{"roll"}},
		"and not in the history": {"1\nroll\n" + tap("2", "roll once") + "\x1b[A\n", []string{"roll", "roll once", "roll"}},
	} {
		if _, took := runDice(t, richBrowser, test.input); !slices.Equal(took, test.want) {
			t.Errorf("%s: the screen took %q, want %q", name, took, test.want)
		}
	}
}

func TestOnlyAClientThatCanTapIsSentOffers(t *testing.T) {
	for name, test := range map[string]struct {
		terminal term.Terminal
		before   string
		offered  bool
	}{
		"a rich browser":    {richBrowser, "", true},
		"one in plain mode": {richBrowser, "plain\n", false},
		"an older browser":  {term.Terminal{Socket: 1}, "", false},
		"a terminal":        {term.Terminal{Raw: true, Type: "xterm"}, "", false},
		"a pipe":            {term.Terminal{}, "", false},
	} {
		output, _ := runDice(t, test.terminal, test.before+"1\n")
		if !strings.Contains(output, "Feeling lucky?") {
			t.Errorf("%s was not shown the screen: %s", name, output)
		}
		for _, offer := range []string{"roll once", "roll twice"} {
			if strings.Contains(output, offer) != test.offered {
				t.Errorf("%s: want %q to be offered: %t, in %s", name, offer, test.offered, output)
			}
		}
	}
}

// On a slow link, a player may tap Leave again before they see the question that the first tap raised.
func TestATapOnAButtonThatHasGoneIsIgnored(t *testing.T) {
	var took []string
	asking := false
	game := &session.Screen{
		Choices: func() []styled.Choice {
			if asking {
				return []styled.Choice{{Label: "No", Input: "stay"}}
			}
			return []styled.Choice{{Label: "More", More: []styled.Choice{{Label: "Leave", Input: "leave"}}}}
		},
		Otherwise: func(input string) { took, asking = append(took, input), input == "leave" },
	}
	leave, stay := tap("2", "leave"), tap("2", "stay")
	runOn(t, richBrowser, "1\n"+leave+leave+stay+stay+leave+"leave\n", session.Command{Name: "game", Menu: 1, Run: func(s *session.Session, _ []string) error {
		s.Goto(game)
		return nil
	}})
	if want := []string{"leave", "stay", "leave", "leave"}; !slices.Equal(took, want) {
		t.Errorf("the screen took %q, want %q", took, want)
	}
}
