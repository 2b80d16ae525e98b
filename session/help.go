package session

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"warren/internal/text/styled"
)

// generalGroup is the group of a command that names none.
const generalGroup = "General"

func (c Command) group() string { return cmp.Or(c.Group, generalGroup) }

// usableCommands returns the commands that the player may run now. Those that are
// allowed only sometimes come last, so that help has them nearest the prompt.
func (s *Session) usableCommands() []*Command {
	const usual = 64
	always, sometimes := make([]*Command, 0, usual), make([]*Command, 0, usual)
	for command := range s.commands {
		if command.Allowed == nil && command.AllowedFor == nil {
			always = append(always, command)
		} else if command.checkAllowed(s) == nil {
			sometimes = append(sometimes, command)
		}
	}
	return append(always, sometimes...)
}

func (s *Session) help(args []string) error {
	// The main menu already describes some commands fully.
	commands := slices.DeleteFunc(s.usableCommands(), func(c *Command) bool { return c.Menu != 0 && c.Args == "" })
	if len(args) == 0 {
		s.printOverview(commands)
		return nil
	}
	inGroup := slices.DeleteFunc(slices.Clone(commands), func(c *Command) bool { return !strings.EqualFold(c.group(), args[0]) })
	switch command, found := s.lookUp(args[0]); {
	case found:
		s.Print(helpTable([]*Command{&command})...)
	case len(inGroup) > 0:
		s.Print(helpTable(inGroup)...)
	case strings.EqualFold(args[0], "all"):
		s.Print(append(helpTable(commands), s.screenHelp()...)...)
	default:
		// This must not be an ErrUsage, or run would replace it with the usage of help.
		return errors.New(s.unknownCommand(args[0]).Error())
	}
	return nil
}

// rowsAroundHelp is how many rows of a window help leaves for the prompts above and below it.
const rowsAroundHelp = 2

// printOverview describes every command if the window has space. If not, it lists their names by group.
func (s *Session) printOverview(commands []*Command) {
	size, here := s.conn.Size(), s.screenHelp()
	fits := func(rows int) bool { return size.Height <= 0 || s.CanTap() || rows <= size.Height-rowsAroundHelp }
	if fits(len(commands)) {
		if overview := append(helpTable(commands), here...); fits(len(styled.Wrap(overview, size.Width))) {
			s.Print(overview...)
			return
		}
	}
	s.Print(append(groupedNames(commands, size.Width), here...)...)
}

func helpTable(commands []*Command) []Line {
	var rows []Line
	for _, command := range commands {
		rows = append(rows, Text(Key, "  "+command.usage()).And(Normal, command.Summary))
	}
	return append([]Line{Text(Title, "Commands")}, styled.Table(rows)...)
}

func (s *Session) screenHelp() []Line {
	if s.screen == nil || s.screen.Help == nil {
		return nil
	}
	return append([]Line{Text(Title, "Here")}, styled.Table(s.screen.Help)...)
}

func groupedNames(commands []*Command, width int) []Line {
	groups, indent := make([]string, 0, 16), 0
	for _, command := range commands {
		if group := command.group(); !slices.Contains(groups, group) {
			groups, indent = append(groups, group), max(indent, styled.Width(group)+4)
		}
	}
	var rows []Line
	names := make([]string, 0, len(commands))
	for _, group := range groups {
		names = names[:0]
		for _, command := range commands {
			if command.group() == group {
				names = append(names, command.Name)
			}
		}
		label := group
		for _, line := range styled.Prose(Key, strings.Join(names, " "), max(width-indent, 1)) {
			rows, label = append(rows, Text(Normal, "  "+label).And(Key, line.String())), ""
		}
	}
	heading := Text(Title, "Commands").And(Quiet, "  For more, type help and a command, a group or all.")
	return append([]Line{heading}, styled.Table(rows)...)
}
