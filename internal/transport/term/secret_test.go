package term_test

import (
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"

	"warren/internal/transport/term"
)

// typeSecrets types the pieces, with everything after "pw " secret. It returns the
// output and the events.
func typeSecrets(t *testing.T, terminal term.Terminal, prompt term.Prompt, pieces ...string) (string, []term.Event) {
	t.Helper()
	var output strings.Builder
	var events []term.Event
	conn := term.New(term.Options{Input: inReads(pieces), Output: &output, Terminal: terminal})
	conn.MaskSecrets(func(line string) string {
		_, secret, _ := strings.Cut(line, "pw ")
		return secret
	})
	for {
		event, err := conn.Next(t.Context(), prompt)
		if errors.Is(err, io.EOF) {
			return output.String(), events
		} else if err != nil {
			t.Fatal(err)
		}
		events = append(events, event)
	}
}

func TestNoEditingRevealsASecret(t *testing.T) {
	displays := maps.Clone(terminals)
	displays["browser"] = term.Terminal{Socket: 1}
	keys := strings.Split("a|é|迷| |\x7f|\x01|\x02|\x02\x02\x02|\x05|\x06|\x0b|\x0c|\x0e|\x10|\x14|\x15|\x17|\x1b[3~|\x1b[A|\x1b[B", "|")
	random := rand.New(rand.NewPCG(3, 4))
	synctest.Test(t, func(t *testing.T) {
		for round := range 400 {
			pieces := []string{"earlier\r", "a pw Zè Z迴Z"}
			for range 12 {
				pieces = append(pieces, keys[random.IntN(len(keys))])
			}
			pieces = append(pieces, []string{"\r", "\x03"}[round%2], "\x1b[A", "\x1b[A")
			for name, terminal := range displays {
				for _, reads := range [][]string{pieces, {strings.Join(pieces, "")}} {
					if output, _ := typeSecrets(t, terminal, term.Prompt{Text: "> "}, reads...); strings.ContainsAny(output, "Zè迴\ufffd") {
						t.Fatalf("on %s, %q shows %q", name, reads, output)
					}
				}
			}
		}
	})
}

func TestOnlyTheSecretIsMasked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for keys, want := range map[string]struct{ shown, entered string }{
			"pw a 迷\r":             {"> pw ***", "pw a 迷"},
			"pw ab\x01new \r":      {"> new pw **", "new pw ab"},
			"pw ab\x01\x04\r":      {"> w **", "w ab"},
			"pw ab\x02\x7fxy\r":    {"> pw ***", "pw xyb"},
			"pw ab\x15hello\r":     {"> hello", "hello"},
			"pw a\x7f\x7f\x7fin\r": {"> pin", "pin"},
		} {
			output, events := typeSecrets(t, terminals["dumb"], term.Prompt{Text: "> "}, keys)
			event := term.Event{Kind: term.Entered, Text: want.entered, Masked: strings.Contains(want.shown, "*")}
			if !strings.HasPrefix(output, want.shown+"\r\n") || events[0] != event {
				t.Errorf("%q shows %q, with %v", keys, output, events)
			}
		}
	})
}

func TestASecretPromptShowsNothingOfTheLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		output, events := typeSecrets(t, terminals["dumb"], term.Prompt{Text: "> ", Secret: true}, "ab", "x\x7f", "c\r", "\x1b[A\r")
		if output != "> \r\n> \r\n> " || events[0].Text != "abc" || events[1].Text != "" {
			t.Errorf("the output is %q, with %v", output, events)
		}
	})
}
