package session_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"warren/internal/transport/term"
	"warren/session"
)

type result struct {
	status           int
	out, errors, log string
}

func run(t *testing.T, command, input string, commands ...session.Command) result {
	t.Helper()
	var out, errs, log bytes.Buffer
	conn := term.New(term.Options{Input: strings.NewReader(input), Output: &out, Errors: &errs})
	status := conn.Serve(t.Context(), func(ctx context.Context, conn *term.Conn, _ term.Client) int {
		return session.Run(ctx, conn, session.Options{
			Commands: func() []session.Command { return commands }, Command: command, Log: slog.New(slog.NewTextHandler(&log, nil)),
		})
	}, term.Client{})
	return result{status, out.String(), errs.String(), log.String()}
}

func TestAPanicEndsTheSessionAndLeavesItsScreen(t *testing.T) {
	left := 0
	got := run(t, "", "open\nanything\nhelp\n", session.Command{Name: "open", Run: func(s *session.Session, _ []string) error {
		s.Goto(&session.Screen{
			Prompt:    func() string { return "open" },
			Otherwise: func(string) { panic("a broken screen") },
			Leave:     func() { left++ },
		})
		return nil
	}})
	if got.status != 1 || left != 1 || !strings.Contains(got.errors, "Sorry") || !strings.Contains(got.log, "a broken screen") {
		t.Errorf("left %d times, with %+v", left, got)
	}
	if strings.Contains(got.out+got.errors, "a broken screen") || strings.Contains(got.out, "Commands") {
		t.Errorf("the player was shown too much: %+v", got)
	}
}

func TestALineGoesToAnswerThenCommandsThenOtherwise(t *testing.T) {
	var took []string
	recorder := func(name string) session.Command {
		return session.Command{Name: name, Run: func(*session.Session, []string) error {
			took = append(took, "command "+name)
			return nil
		}}
	}
	open := session.Command{Name: "open", Run: func(s *session.Session, _ []string) error {
		s.Goto(&session.Screen{
			Prompt: func() string { return "open" },
			Answer: func(input string) bool {
				if input == "one" {
					took = append(took, "answer one")
				}
				return input == "one"
			},
			Otherwise: func(input string) { took = append(took, "otherwise "+input) },
		})
		return nil
	}}
	run(t, "open", "one\n  TWO \n\n# a comment\nthree", open, recorder("one"), recorder("two"))
	if got, want := strings.Join(took, ", "), "answer one, command two, otherwise three"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestARemoteCommandsStatus(t *testing.T) {
	fail := session.Command{Name: "fail", Run: func(*session.Session, []string) error { return errors.New("it failed") }}
	for command, want := range map[string]result{
		"help quit": {status: 0},
		"fail":      {status: 1, errors: "it failed\n"},
		"fail now":  {status: 2, errors: "Use it like this: fail\n"},
		"hlep":      {status: 2, errors: "There is no command \"hlep\". Did you mean help?\n"},
	} {
		if got := run(t, command, "", fail); got.status != want.status || got.errors != want.errors {
			t.Errorf("%s: got %+v, want %+v", command, got, want)
		}
	}
}

func TestAScreenWorksWithNoCallbacks(t *testing.T) {
	got := run(t, "open", "hlep\nquit\n", session.Command{Name: "open", Run: func(s *session.Session, _ []string) error {
		s.Goto(&session.Screen{})
		return nil
	}})
	if want := (result{out: "> \nThere is no command \"hlep\". Did you mean help?\n> \n"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAPauseDropsArrowsButABusyScreenKeepsThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			paused, busy atomic.Bool
			took         []string
		)
		take := func(input string) { took = append(took, input) }
		open := session.Command{Name: "open", Run: func(s *session.Session, _ []string) error {
			s.Goto(&session.Screen{Arrow: take, Otherwise: take, Busy: busy.Load})
			return nil
		}}
		conn := term.New(term.Options{Output: io.Discard})
		go session.Run(t.Context(), conn, session.Options{
			Commands: func() []session.Command { return []session.Command{open} }, Command: "open", Paused: paused.Load,
		})
		step := func(isPaused, isBusy bool, keys string) {
			paused.Store(isPaused)
			busy.Store(isBusy)
			conn.Wake()
			synctest.Wait()
			conn.Feed([]byte(keys))
			synctest.Wait()
		}
		const up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
		step(false, true, up)
		step(false, false, "")
		step(false, true, left) // this key is still waiting when the pause begins
		step(true, true, left+"line\r"+left)
		step(false, true, down)
		step(false, false, right)
		if got, want := strings.Join(took, " "), "up line down right"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestACoverReturnsToTheScreenBeneathIt(t *testing.T) {
	for input, want := range map[string]string{
		"base\ncover\nquit\nword\n":  "leave cover, return to base, word in base, leave base",
		"base\ncover\ncover\nquit\n": "leave cover, leave cover, return to base, leave base",
		"base\ncover\nword\n":        "word in cover, leave cover, leave base",
		"base\ncover\nplain\n":       "leave cover replaced, leave base replaced, leave plain",
		"plain\ncover\nquit\n":       "leave plain replaced, leave cover",
	} {
		var took []string
		screen := func(s *session.Session, name string) *session.Screen {
			return &session.Screen{
				Otherwise: func(input string) { took = append(took, input+" in "+name) },
				Leave:     func() { took = append(took, "leave "+name+map[bool]string{true: " replaced"}[s.Replaced()]) },
			}
		}
		run(t, "", input, session.Command{Name: "base", Run: func(s *session.Session, _ []string) error {
			base := screen(s, "base")
			base.Return = func() { took = append(took, "return to base") }
			s.Goto(base)
			return nil
		}}, session.Command{Name: "cover", Run: func(s *session.Session, _ []string) error {
			s.Cover(screen(s, "cover"))
			return nil
		}}, session.Command{Name: "plain", Run: func(s *session.Session, _ []string) error {
			s.Goto(screen(s, "plain"))
			return nil
		}})
		if got := strings.Join(took, ", "); got != want {
			t.Errorf("%q: got %s, want %s", input, got, want)
		}
	}
}
