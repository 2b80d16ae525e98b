package controls_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"warren/internal/text/safe"
	"warren/internal/transport/term"
	"warren/internal/ui/controls"
	"warren/session"
)

// runCommand runs one command in a session, and returns what the player saw and what was logged.
func runCommand(t *testing.T, run func(*session.Session) error) (shown, logged string) {
	t.Helper()
	table := controls.Bind([]controls.Command[struct{}]{{
		Name: "try", Args: "[THING]", Run: func(_ struct{}, s *session.Session, _ []string) error { return run(s) },
	}}, func(*session.Session) struct{} { return struct{}{} })

	var out, log strings.Builder
	conn := term.New(term.Options{Input: strings.NewReader(""), Output: &out})
	conn.Serve(controls.WithLog(t.Context(), slog.New(slog.NewTextHandler(&log, nil))), func(ctx context.Context, conn *term.Conn, _ term.Client) int {
		return session.Run(ctx, conn, session.Options{Command: "try", Commands: func() []session.Command { return table }})
	}, term.Client{})
	return strings.TrimSpace(out.String()), log.String()
}

func TestASafeErrorIsShownAndAnyOtherIsLoggedAndReplaced(t *testing.T) {
	const (
		general = "The server cannot reach its records just now. You can still play."
		refusal = safe.Error("That door is locked.")
	)
	for name, test := range map[string]struct {
		err    error
		shown  string
		logged bool
	}{
		"no error":             {nil, "", false},
		"a safe error":         {refusal, refusal.Error(), false},
		"a wrapped safe error": {fmt.Errorf("seed 42: %w", refusal), refusal.Error(), false},
		"another error":        {errors.New("seed 42"), general, true},
		"a timeout":            {fmt.Errorf("seed 42: %w", context.DeadlineExceeded), general, true},
		"a player who left":    {fmt.Errorf("seed 42: %w", context.Canceled), general, false},
	} {
		shown, logged := runCommand(t, func(*session.Session) error { return test.err })
		if shown != test.shown || strings.Contains(logged, "seed 42") != test.logged || (logged != "") != test.logged {
			t.Errorf("%s: the player saw %q, and the log has %q", name, shown, logged)
		}
	}
}

func TestAUsageErrorStillShowsTheUsage(t *testing.T) {
	shown, logged := runCommand(t, func(*session.Session) error { return session.ErrUsage })
	if !strings.Contains(shown, "try [THING]") || logged != "" {
		t.Errorf("the player saw %q, and the log has %q", shown, logged)
	}
}

func TestAnErrorIsLoggedOnceHoweverOftenItIsExplained(t *testing.T) {
	shown, logged := runCommand(t, func(s *session.Session) error { return controls.ExplainAs(s, errors.New("seed 42"), "See the log.") })
	if shown != "See the log." || strings.Count(logged, "\n") != 1 {
		t.Errorf("the player saw %q, and the log has %q", shown, logged)
	}
}

func TestAWarningHidesAnUnsafeErrorToo(t *testing.T) {
	shown, logged := runCommand(t, func(s *session.Session) error {
		controls.Warn(s, errors.New("seed 42"))
		return nil
	})
	if !strings.Contains(shown, "cannot reach its records") || strings.Contains(shown, "seed") || !strings.Contains(logged, "seed 42") {
		t.Errorf("the player saw %q, and the log has %q", shown, logged)
	}
}
