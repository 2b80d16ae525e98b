package session

import (
	"slices"
	"strings"
	"unicode"

	"warren/internal/transport/term"
)

// A question asks for the secret argument of a command that was typed without it.
// It belongs to the session and not to a screen, so it stays open if the screen
// changes. Otherwise the rest of a half-typed secret would go to the new screen.
type question struct {
	command Command
	args    []string // the arguments before the secret
}

// argsBeforeSecret returns how many arguments come before the command's secret one.
func (c Command) argsBeforeSecret() int {
	return max(slices.Index(strings.Fields(c.Args), c.Secret), 0)
}

// findSecret returns the end of a line from its command's secret argument onwards,
// or "" if the line has no secret.
func (s *Session) findSecret(line string) string {
	word, rest := cutWord(line)
	if rest == "" {
		return ""
	}
	command, ok := s.intendedCommand(word)
	if !ok || command.Secret == "" {
		return ""
	}
	for range command.argsBeforeSecret() {
		_, rest = cutWord(rest)
	}
	return rest
}

// intendedCommand is like lookUp, but also recognises a misspelling of a command that
// has a secret. A slip in the command's name then does not reveal the secret.
func (s *Session) intendedCommand(word string) (Command, bool) {
	if command, ok := s.lookUp(word); ok {
		return command, true
	}
	for command := range s.commands {
		if command.Secret != "" && misspelling(word, command.Name) < tooManyEdits {
			return *command, true
		}
	}
	return Command{}, false
}

// cutWord returns the first word of text, and the text from the second word onwards.
// It splits words as [strings.Fields] does.
func cutWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimLeftFunc(text[end:], unicode.IsSpace)
}

// refuseMasked answers a line that was masked, but is not for a command with a secret.
// Any other command or screen might repeat the line, and so reveal the secret.
func (s *Session) refuseMasked(input string) {
	if s.findSecret(input) != "" { // the command's name is misspelt
		word, _ := cutWord(input)
		s.Warn(s.unknownCommand(word).Error())
		return
	}
	s.Warn("That line was ignored, because part of it was hidden. Please type it again.")
}

// shouldAsk reports whether a command lacks only its secret, and a person is there to
// be asked for it. A script is never asked, since its next line is not an answer.
func (s *Session) shouldAsk(command Command, args []string) bool {
	return command.Secret != "" && len(args) == command.argsBeforeSecret() && !asksForHelp(args) &&
		s.conn.CanHide() && command.checkAllowed(s) == nil
}

func (s *Session) ask(command Command, args []string) {
	s.question = &question{command, args}
	s.Print(Text(Quiet, "Type the "+strings.ToLower(command.Secret)+". It will not be shown. An empty line cancels."))
}

func (q *question) promptText() string { return strings.ToLower(q.command.Secret) + "> " }

// answerQuestion handles an input event while a question is open. The screen gets
// none of these events.
func (s *Session) answerQuestion(event term.Event) {
	if event.Kind == term.Noticed || event.Kind == term.TooLong {
		s.Notify(Text(Warning, event.Text))
		return
	}
	q, answer := s.question, strings.Fields(event.Text)
	s.question = nil
	if len(answer) == 0 || event.Tapped { // an empty line, Ctrl-C or any button
		s.Print(Text(Quiet, "Cancelled."))
	} else if err := s.run(q.command, append(q.args, answer...)); err != nil {
		s.Warn(err.Error())
		// People expect to be asked again, and would type the secret where it is shown.
		s.Print(Text(Quiet, "To try again, first type: "+q.command.Name+" "+strings.Join(q.args, " ")))
	}
}
