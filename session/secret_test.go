package session_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"warren/internal/transport/term"
	"warren/session"
)

func TestWhatACommandWithASecretAndItsScreenReceive(t *testing.T) {
	for keys, want := range map[string][]string{
		"unlock shed XX YY\r":             {"unlock shed XX YY"},
		"unlock shed\r XX  YY \rnext\r":   {"unlock shed XX YY", "screen next"},
		"unlock shed\rquit\rnext\r":       {"unlock shed quit", "screen next"},
		"unlock shed\r\x1b[AXX\r":         {"unlock shed XX"},
		"unlock shed\r \rnext\r":          {"screen next"},
		"unlock shed\rXX\x03next\r":       {"screen next"},
		"unlock shed\r" + tooLong + "X\r": {"unlock shed X"},
		"unlock\rnext\r":                  {"unlock ", "screen next"},
		"unlock --help\rnext\r":           {"screen next"},
		"unlokc shed XX\r":                nil,
		"unlock shed XX\x02\x02\x15\r":    nil,
	} {
		var got []string
		commands := []session.Command{
			{Name: "unlock", Args: "DOOR PASSWORD", Secret: "PASSWORD", Run: func(_ *session.Session, args []string) error {
				got = append(got, "unlock "+strings.Join(args, " "))
				return nil
			}},
			{Name: "open", Run: func(s *session.Session, _ []string) error {
				record := func(input string) { got = append(got, "screen "+input) }
				s.Goto(&session.Screen{Otherwise: record, Arrow: record})
				return nil
			}},
		}
		var out strings.Builder
		conn := term.New(term.Options{Input: strings.NewReader(keys), Output: &out, Terminal: term.Terminal{Raw: true}})
		conn.Serve(t.Context(), func(ctx context.Context, conn *term.Conn, _ term.Client) int {
			return session.Run(ctx, conn, session.Options{Commands: func() []session.Command { return commands }, Command: "open"})
		}, term.Client{})
		if !slices.Equal(got, want) || strings.ContainsAny(out.String(), "XY") {
			t.Errorf("%.40q: got %q, want %q, with the output %q", keys, got, want, out.String())
		}
	}
}

var tooLong = strings.Repeat("X", term.MaxLine+1) + "\r"
