package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// A Command is something that a player can type at any prompt, choose from the
// main menu, or run as a remote command.
type Command struct {
	// Name is in lower case, and has two letters or more.
	Name string
	// Args describes the arguments in help, as in "NAME [COUNT]". If it is empty,
	// the command accepts no arguments.
	Args string
	// Secret, if set, is the last word of Args, and marks that argument as one to
	// hide, such as a password. The line is masked from there to its end, and the up
	// arrow does not recall it. A person who leaves only that argument out is asked
	// for it, without echo. A script or a remote command is not asked, so Run must
	// still check its arguments.
	Secret string
	// Summary describes the command in help and in the main menu.
	Summary string
	// Group is one word, such as "Playing". If help has no space to describe every
	// command, it lists their names by group.
	Group string
	// Menu, if not 0, lists the command in the main menu under that number.
	Menu int
	// Allowed, if set, returns an error when the command cannot be run at present.
	// The player is shown that error, and help leaves the command out.
	Allowed func() error
	// AllowedFor is like Allowed, but receives the session. Use it for a command
	// that many sessions share.
	AllowedFor func(*Session) error
	// Run carries out the command. args are the words after its name. The error is
	// shown to the player as it is.
	Run func(s *Session, args []string) error
}

// ErrUsage is the error that a command returns, or wraps, when its arguments are
// wrong. The player is then shown how the command is used.
var ErrUsage = errors.New("wrong use")

// Refuse formats an error for a command to return. Its text should be a whole
// sentence for the player. It is for other modules: Warren's own commands return the
// error type of its internal package safe, and any other error is hidden from the player.
func Refuse(format string, args ...any) error { return fmt.Errorf(format, args...) }

// A usageError is an ErrUsage with a message for the player.
type usageError string

func (e usageError) Error() string { return string(e) }
func (usageError) Unwrap() error   { return ErrUsage }

// checkAllowed returns the reason that s may not run the command, or nil if it
// may.
func (c Command) checkAllowed(s *Session) error {
	if c.Allowed != nil {
		if err := c.Allowed(); err != nil {
			return err
		}
	}
	if c.AllowedFor != nil {
		return c.AllowedFor(s)
	}
	return nil
}

func (c Command) usage() string { return strings.TrimSpace(c.Name + " " + c.Args) }

// builtIn is filled in by init, because help refers back to it.
var builtIn []Command

func init() {
	builtIn = []Command{
		{Name: "help", Args: "[COMMAND|GROUP|all]", Summary: "Show this list", Run: (*Session).help},
		{Name: "plain", Args: "[on|off]", Summary: "Sentences for grids, for a screen reader", Run: (*Session).plain},
		{Name: "quit", Summary: "Leave the game, or the server (also q)", Run: (*Session).quit},
	}
}

// commands yields the commands from the options, and then the built-in ones. It
// does not copy the table, so sessions that share a table use no memory for it.
func (s *Session) commands(yield func(*Command) bool) {
	var supplied []Command
	if s.options.Commands != nil {
		supplied = s.options.Commands()
	}
	for _, table := range [][]Command{supplied, builtIn} {
		for i := range table {
			if !yield(&table[i]) {
				return
			}
		}
	}
}

var aliases = map[string]string{"q": "quit", "exit": "quit", "?": "help", "--help": "help"}

func (s *Session) lookUp(word string) (Command, bool) {
	name := strings.ToLower(word)
	if full, ok := aliases[name]; ok {
		name = full
	}
	if len(name) == 1 { // most lines are one move, and no command is one letter
		return Command{}, false
	}
	for command := range s.commands {
		if command.Name == name {
			return *command, true
		}
	}
	return Command{}, false
}

// IsCommand reports whether a line is a command that the player may run now, and has
// no arguments if the command takes none. A screen's Answer can use it to take over
// a word only where the command would make no sense.
func (s *Session) IsCommand(line string) bool {
	word, rest := cutWord(line)
	command, found := s.lookUp(word)
	return found && command.checkAllowed(s) == nil && (command.Args != "" || rest == "" || asksForHelp(strings.Fields(rest)))
}

// start runs a command that was typed at a prompt or chosen from the menu, and shows
// its error. If the command lacks its secret, start asks for that instead.
func (s *Session) start(command Command, args []string) {
	if s.conn.PaceCommand(s.ctx) != nil {
		return
	}
	if command.Secret != "" {
		s.ForgetHistory() // the secret may have been typed in the wrong place, and not masked
	}
	if s.shouldAsk(command, args) {
		s.ask(command, args)
	} else if err := s.run(command, args); err != nil {
		s.Warn(err.Error())
	}
}

func asksForHelp(args []string) bool { return slices.Equal(args, []string{"--help"}) }

// run checks that the command is allowed, and runs it. It handles --help, and
// turns ErrUsage into a message that shows the usage.
func (s *Session) run(command Command, args []string) error {
	if err := command.checkAllowed(s); err != nil {
		return err
	}
	if asksForHelp(args) {
		return s.help([]string{command.Name})
	}
	err := ErrUsage
	if command.Args != "" || len(args) == 0 {
		err = command.Run(s, args)
	}
	if errors.Is(err, ErrUsage) {
		cause, _ := safe.As(err)
		return usageError(strings.TrimSpace(string(cause) + " Use it like this: " + command.usage()))
	}
	return err
}

// unknownCommand returns the error for a word that is not a command. It suggests
// the closest command that the player may run, if one is close enough.
func (s *Session) unknownCommand(word string) error {
	suggestion, nearest := "Type help to see the commands.", tooManyEdits
	for _, command := range s.usableCommands() {
		if edits := misspelling(word, command.Name); edits < nearest {
			suggestion, nearest = "Did you mean "+command.Name+"?", edits
		}
	}
	return usageError(fmt.Sprintf(`There is no command "%s". %s`, styled.Shorten(word, maxWordWidth), suggestion))
}

const (
	// maxWordWidth is how much of an unknown word is shown, or compared with the commands.
	maxWordWidth = 24
	// tooManyEdits is the fewest edits that make a word something other than a misspelling.
	tooManyEdits = 3
)

// misspelling returns the number of edits that turn word into name. It returns
// tooManyEdits if they would leave almost nothing of the word.
func misspelling(word, name string) (edits int) {
	word = styled.Shorten(word, maxWordWidth)
	edits = levenshtein.ComputeDistance(strings.ToLower(word), name)
	if edits >= len(word)-1 {
		return tooManyEdits
	}
	return edits
}

func (s *Session) quit([]string) error {
	if s.screen != nil && s.screen.Quit != nil {
		s.screen.Quit()
	} else {
		s.back()
	}
	return nil
}

// plain turns plain mode on or off. As a remote command it then opens the main
// menu, so that someone with a screen reader can be in plain mode from the start.
func (s *Session) plain(args []string) error {
	switch strings.ToLower(strings.Join(args, " ")) {
	case "", "on":
		s.conn.SetPlain(true)
		s.Print(Text(Normal, "Plain mode is on. Type plain off to leave it."))
	case "off":
		s.conn.SetPlain(false)
		s.Print(Text(Normal, "Plain mode is off."))
	default:
		return ErrUsage
	}
	if s.screen == nil {
		s.openMenu()
	}
	return nil
}
