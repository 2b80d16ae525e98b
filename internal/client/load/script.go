package load

import (
	"fmt"
	"strings"
	"unicode"

	"warren/games"
	"warren/internal/text/decode"
	"warren/internal/text/styled"
)

// A Script is a list of lines to send, each with the texts that its answer must contain.
type Script struct {
	name string
	// The first exchange sends nothing: its answer is the greeting.
	exchanges []exchange
}

// An exchange is one send line of a script and the expect lines after it.
type exchange struct {
	line     int // line number in the file
	send     string
	expected []string
}

// ParseScript reads lines of "send TEXT" and "expect TEXT". Its error names the
// file and the line.
func ParseScript(file games.File) (*Script, error) {
	lines, err := decode.Lines(file)
	if err != nil {
		return nil, err
	}
	s := &Script{name: file.Name, exchanges: []exchange{{line: 1}}}
	for i, text := range lines {
		verb := strings.TrimSpace(text)
		text = ""
		if at := strings.IndexFunc(verb, unicode.IsSpace); at >= 0 {
			verb, text = verb[:at], strings.TrimSpace(verb[at:])
		}
		switch last := &s.exchanges[len(s.exchanges)-1]; {
		case verb == "" || verb[0] == '#':
		case strings.EqualFold(verb, "send"):
			s.exchanges = append(s.exchanges, exchange{line: i + 1, send: text})
		case strings.EqualFold(verb, "expect"):
			if text == "" {
				return nil, games.Problem{File: file.Name, Line: i + 1, Cause: "this expect needs the text to look for"}
			}
			last.expected = append(last.expected, text)
		default:
			cause := fmt.Sprintf("a line is send TEXT, expect TEXT or a # comment, not %q", styled.Shorten(verb, 20))
			return nil, games.Problem{File: file.Name, Line: i + 1, Cause: cause}
		}
	}
	if len(s.exchanges) == 1 {
		return nil, games.Problem{File: file.Name, Line: 1, Cause: "the script sends nothing"}
	}
	for _, e := range s.exchanges[1:] {
		if len(e.expected) == 0 {
			return nil, games.Problem{File: file.Name, Line: e.line, Cause: "this send needs an expect after it, to tell when it is answered"}
		}
	}
	return s, nil
}

func (s *Script) checkGreeting(c *client) error {
	if missing := s.exchanges[0].missing(c.window); missing != "" {
		return failure{causeWrong, fmt.Sprintf("%s: the greeting lacks %q", s.name, missing)}
	}
	return nil
}

// follow performs each exchange after the greeting, and times it as a move.
func (s *Script) follow(c *client) error {
	for _, e := range s.exchanges[1:] {
		if err := c.timeMove(func() error { return e.perform(c) }); err != nil {
			return failure{causeOf(err), fmt.Sprintf("%s:%d: expected %q; %s", s.name, e.line, e.missing(c.window), detailOf(err))}
		}
	}
	return nil
}

// perform sends the line and waits for the expected texts. It reads as far as the next
// prompt, so that no part of this answer is mistaken for the next one. A goodbye message or
// a bot's frame has no prompt, so the end of a line also counts.
func (e exchange) perform(c *client) error {
	if err := c.send(e.send); err != nil {
		return err
	}
	return c.readUntil(func() bool { return (c.window.atPrompt() || c.window.column == 0) && e.missing(c.window) == "" })
}

// missing returns the first expected text that is not in the answer, or "" if all are there.
func (e exchange) missing(w *window) string {
	freshText := w.freshText()
	// A terminal's echo of the line is not part of the answer.
	if before, after, echoed := strings.Cut(freshText, "> "+e.send+"\n"); echoed && e.send != "" {
		freshText = before[:strings.LastIndexByte(before, '\n')+1] + after
	}
	for _, text := range e.expected {
		if !strings.Contains(freshText, text) {
			return text
		}
	}
	return ""
}
