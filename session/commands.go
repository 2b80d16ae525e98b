package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"warren/internal/text/styled"
)

// A Command is one row of the table that serves the prompt, the main menu,
// remote commands and help.
type Command struct {
	// Name has two letters or more.
	Name string
	// Args spells the arguments for help. A command without it takes none.
	Args    string
	Summary string
	// Menu, if not 0, lists the command in the main menu under that number.
	Menu int
	// Allowed, if set, says why the command cannot be given now. Help then leaves it out.
	Allowed func() error
	// AllowedFor does the same as Allowed, for a command that many sessions share.
	AllowedFor func(*Session) error
	// Run's error is shown to the player as it is.
	Run func(s *Session, args []string) error
}

// ErrUsage is what Run returns, or wraps, for arguments that make no sense.
// The player is shown how the command is used.
var ErrUsage = errors.New("wrong use")

// Refuse returns an error that is a sentence for the player.
func Refuse(format string, args ...any) error { return fmt.Errorf(format, args...) }

// A usageError is an ErrUsage in the player's words.
type usageError string

func (e usageError) Error() string { return string(e) }
func (usageError) Unwrap() error   { return ErrUsage }

// refusal returns why a session may not give the command now, or nil if it may.
func (c Command) refusal(s *Session) error {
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

func builtIn() [3]Command {
	return [...]Command{
		{Name: "help", Args: "[COMMAND]", Summary: "Show this list", Run: (*Session).help},
		{Name: "plain", Args: "[on|off]", Summary: "Sentences for grids, for a screen reader", Run: (*Session).plain},
		{Name: "quit", Summary: "Leave the game, or the server (also q)", Run: (*Session).quit},
	}
}

// commands yields the commands in the options, and then the built-in ones. It
// copies no table, so sessions that share one cost no memory for it.
func (s *Session) commands(yield func(Command) bool) {
	var given []Command
	if s.options.Commands != nil {
		given = s.options.Commands()
	}
	own := builtIn()
	for _, table := range [][]Command{given, own[:]} {
		for _, command := range table {
			if !yield(command) {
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
			return command, true
		}
	}
	return Command{}, false
}

func (s *Session) run(command Command, args []string) error {
	if err := command.refusal(s); err != nil {
		return err
	}
	if slices.Equal(args, []string{"--help"}) {
		return s.help([]string{command.Name})
	}
	err := ErrUsage
	if command.Args != "" || len(args) == 0 {
		err = command.Run(s, args)
	}
	if errors.Is(err, ErrUsage) {
		return usageError("Use it like this: " + command.usage())
	}
	return err
}

// unknown answers a word that is no command, with the nearest that is.
func (s *Session) unknown(word string) error {
	word = styled.Shorten(word, 24)
	advice, nearest := "Type help to see the commands.", 3
	for command := range s.commands {
		distance := levenshtein.ComputeDistance(strings.ToLower(word), command.Name)
		if distance < nearest && distance < len(word)-1 {
			advice, nearest = "Did you mean "+command.Name+"?", distance
		}
	}
	return usageError(fmt.Sprintf(`There is no command "%s". %s`, word, advice))
}

func (s *Session) help(args []string) error {
	// What can be done only here comes last, nearest the prompt.
	var commands, onlyHere []Command
	for command := range s.commands {
		if command.Menu != 0 && command.Args == "" {
			continue // the menu says all there is to say
		}
		if command.Allowed == nil && command.AllowedFor == nil {
			commands = append(commands, command)
		} else if command.refusal(s) == nil {
			onlyHere = append(onlyHere, command)
		}
	}
	commands = append(commands, onlyHere...)
	if len(args) > 0 {
		command, ok := s.lookUp(args[0])
		if !ok {
			return errors.New(s.unknown(args[0]).Error())
		}
		commands = []Command{command}
	}
	var rows []Line
	for _, command := range commands {
		rows = append(rows, Text(Key, "  "+command.usage()).And(Normal, command.Summary))
	}
	s.Print(Text(Title, "Commands"))
	s.Print(styled.Table(rows)...)
	if len(args) == 0 && s.screen != nil && s.screen.Help != nil {
		s.Print(Text(Title, "Here"))
		s.Print(styled.Table(s.screen.Help)...)
	}
	return nil
}

func (s *Session) quit([]string) error {
	if s.screen != nil && s.screen.Quit != nil {
		s.screen.Quit()
	} else {
		s.back()
	}
	return nil
}

// plain, as a remote command, goes on to the menu, so that a screen reader's
// user never has to sit through anything else.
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
