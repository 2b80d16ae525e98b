package session_test

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"warren/internal/transport/term"
	"warren/session"
)

// runWithFiles runs a session, and returns the files, errors and "mark" commands that it saw.
func runWithFiles(t *testing.T, options term.Options, command string, limit int) (got []string, output string) {
	t.Helper()
	commands := []session.Command{
		{Name: "send", Run: func(s *session.Session, _ []string) error {
			data, err := s.ReadFile(limit)
			if err != nil {
				data = []byte(err.Error())
			}
			got = append(got, string(data))
			return nil
		}},
		{Name: "refuse", Run: func(s *session.Session, _ []string) error { s.SkipFile(); return nil }},
		{Name: "mark", Run: func(*session.Session, []string) error { got = append(got, "marked"); return nil }},
	}
	var out strings.Builder
	options.Output = &out
	term.New(options).Serve(t.Context(), func(ctx context.Context, conn *term.Conn, _ term.Client) int {
		return session.Run(ctx, conn, session.Options{Commands: func() []session.Command { return commands }, Command: command})
	}, term.Client{})
	return got, out.String()
}

const tooLargeFile = "The file is too large. The limit is 30 bytes."

func TestAPipeSendsTheRestOfItsInputAsAFile(t *testing.T) {
	const raw = "\n# a\r\n\r\n\tmark\x03\x04\x1b[A\xff\x00\nmark"
	for _, c := range []struct {
		command, input string
		want           []string
	}{
		{"send", raw, []string{raw}},
		{"send", "", []string{""}},
		{"", "mark\nsend\n" + raw, []string{"marked", raw}},
		{"", "send\r\n" + raw, []string{raw}},
		{"", "send", []string{""}},
		{"", "send\n" + strings.Repeat("mark\n", 6), []string{strings.Repeat("mark\n", 6)}},
		{"", "send\n" + strings.Repeat("mark\n", 600), []string{tooLargeFile}},
		{"", "refuse\n" + strings.Repeat("mark\n", 600), nil},
	} {
		for _, input := range []io.Reader{strings.NewReader(c.input), iotest.OneByteReader(strings.NewReader(c.input))} {
			if got, _ := runWithFiles(t, term.Options{Input: input}, c.command, 30); !slices.Equal(got, c.want) {
				t.Errorf("%q with %.40q: got %q, want %q", c.command, c.input, got, c.want)
			}
		}
	}
}

func TestAFileIsPastedAtATerminal(t *testing.T) {
	terminals := []term.Terminal{{Raw: true}, {Raw: true, Type: "xterm"}, {Socket: 1}}
	for keys, want := range map[string][]string{
		"send\r# a\r\r\tmark\r\né\x04mark\r":                    {"# a\n\n\tmark\né", "marked"},
		"send\r\x00\x1b[200~aé\x7fb\r\x1b[201~\x04":             {"ab\n"},
		"send\rmark\r\x03mark\r":                                {"Cancelled.", "marked"},
		"send\r" + strings.Repeat("mark\r", 600) + "\x04mark\r": {tooLargeFile, "marked"},
		"refuse\rmark\rmark\r\x04mark\r":                        {"marked"},
		"send\rmark\r":                                          {"The input ended before Ctrl-D, so the file was not used. To send a file by ssh, leave out -t."},
	} {
		for _, terminal := range terminals {
			got, _ := runWithFiles(t, term.Options{Input: strings.NewReader(keys), Terminal: terminal}, "", 30)
			if !slices.Equal(got, want) {
				t.Errorf("%.40q on %+v: got %q, want %q", keys, terminal, got, want)
			}
		}
	}
}

func TestTheInputRateDoesNotApplyToAFileInAPipe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		file, began := strings.Repeat("mark\n", 200_000), time.Now()
		got, _ := runWithFiles(t, term.Options{Input: strings.NewReader("send\n" + file), Limits: term.Limits{Rate: 1}}, "", len(file))
		if !slices.Equal(got, []string{file}) || time.Since(began) > 0 {
			t.Errorf("got %d results after %v on the test's clock", len(got), time.Since(began))
		}
	})
}

func TestASilentPipeIsToldWhatIsExpectedAndThenTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		input, writer := io.Pipe()
		defer writer.Close()
		got, output := runWithFiles(t, term.Options{Input: input, Limits: term.Limits{Idle: time.Minute}}, "send", 30)
		if strings.Count(output, "Waiting for the file") != 1 || len(got) != 1 || !strings.Contains(got[0], "Nothing was typed") {
			t.Errorf("got %q, with the output %q", got, output)
		}
	})
}

func TestOnlyARemoteCommandWithNoTerminalIsSentAFile(t *testing.T) {
	const file = "PK\x03\x04\x1b\r\n\xff"
	commands := []session.Command{{Name: "get", Run: func(s *session.Session, _ []string) error {
		s.WriteFile([]byte(file))
		s.Remark("Saved.")
		return nil
	}}}
	run := func(command string, terminal term.Terminal) string {
		var out strings.Builder
		options := term.Options{Input: strings.NewReader("get\n"), Output: &out, Errors: io.Discard, Terminal: terminal}
		term.New(options).Serve(t.Context(), func(ctx context.Context, conn *term.Conn, _ term.Client) int {
			return session.Run(ctx, conn, session.Options{Commands: func() []session.Command { return commands }, Command: command})
		}, term.Client{})
		return out.String()
	}
	if got := run("get", term.Terminal{}); got != file {
		t.Errorf("a remote command gave %q", got)
	}
	for _, got := range []string{run("get", term.Terminal{Raw: true}), run("", term.Terminal{})} {
		if strings.Contains(got, "PK") || !strings.Contains(got, "Saved.") {
			t.Errorf("a terminal or a pipe was sent %q", got)
		}
	}
}
