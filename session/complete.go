package session

import (
	"slices"
	"strings"

	"warren/internal/text/styled"
)

// maxCompletions limits the words that Tab lists.
const maxCompletions = 20

// complete answers the Tab key at the end of a line. It types as much of the last word as is
// certain, or else lists what the word could become. If it knows no such word, it types a
// space, since that is what a tab in pasted text stands for.
func (s *Session) complete(line string) {
	if s.conn.PaceCommand(s.ctx) != nil {
		return
	}
	at := strings.LastIndexByte(line, ' ') + 1
	var endings []string
	for _, word := range s.wordsAfter(strings.Fields(line[:at])) {
		if typed := line[at:]; len(word) >= len(typed) && strings.EqualFold(word[:len(typed)], typed) {
			endings = append(endings, word[len(typed):])
		}
	}
	slices.Sort(endings)
	switch endings = slices.Compact(endings); {
	case len(endings) == 0:
		s.conn.Type(" ")
	case len(endings) == 1:
		s.conn.Type(endings[0] + " ")
	case sharedStart(endings[0], endings[len(endings)-1]) != "":
		s.conn.Type(sharedStart(endings[0], endings[len(endings)-1]))
	default:
		s.listCompletions(line[at:], endings)
	}
}

// wordsAfter returns the words that could come next on a line.
func (s *Session) wordsAfter(before []string) (words []string) {
	var placeholder string
	if len(before) == 0 {
		placeholder = s.screen.Expects
	} else if command, found := s.lookUp(before[0]); found {
		if args := strings.Fields(command.Args); len(before) <= len(args) {
			placeholder = strings.Trim(args[len(before)-1], "[]")
		}
	}
	if placeholder != "" && s.options.Complete != nil {
		words = s.options.Complete(s, placeholder)
	}
	if len(before) == 0 || strings.HasPrefix(placeholder, "COMMAND") {
		for _, command := range s.usableCommands() {
			words = append(words, command.Name)
		}
	}
	return words
}

func sharedStart(a, b string) string {
	for i, r := range a {
		if !strings.HasPrefix(b[min(i, len(b)):], string(r)) {
			return a[:i]
		}
	}
	return a
}

func (s *Session) listCompletions(typed string, endings []string) {
	var words []string
	for _, ending := range endings[:min(len(endings), maxCompletions)] {
		words = append(words, typed+ending)
	}
	if len(endings) > maxCompletions {
		words = append(words, "...")
	}
	list := strings.Join(words, "  ")
	if s.Paged() { // more rows would cover the page
		list = styled.Shorten(list, s.Width()*3/2)
	}
	s.Print(Text(Quiet, list))
}
