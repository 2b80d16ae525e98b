package session

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"warren/internal/line"
)

// openMenu makes the main menu the session's home, and goes there.
func (s *Session) openMenu() {
	s.remote = false
	s.menu = &Screen{
		Prompt: func() string { return "warren" },
		Show:   s.showMenu,
		Answer: s.choose,
		Otherwise: func(input string) {
			if _, err := strconv.Atoi(input); err == nil {
				s.Warn("That number is not on the menu.")
				s.showMenu()
				return
			}
			s.Warn(s.unknown(strings.Fields(input)[0]).Error())
		},
	}
	s.Home()
}

func (s *Session) menuCommands() []Command {
	listed := slices.DeleteFunc(slices.Clone(s.commands()), func(c Command) bool { return c.Menu == 0 })
	slices.SortFunc(listed, func(a, b Command) int { return cmp.Compare(a.Menu, b.Menu) })
	return listed
}

func (s *Session) showMenu() {
	var rows []line.Line
	for _, command := range s.menuCommands() {
		title := strings.ToUpper(command.Name[:1]) + command.Name[1:]
		rows = append(rows, line.Textf(line.Key, "  %d", command.Menu).And(line.Title, title).And(line.Normal, command.Summary))
	}
	rows = append(rows, line.Text(line.Key, "  q").And(line.Title, "Quit"))

	s.Print(nil, line.Text(line.Good, "Warren"), nil)
	s.Print(line.Table(rows)...)
	if s.options.Banner != nil {
		s.Print(nil)
		s.Print(s.options.Banner(s)...)
	}
	s.Print(line.Text(line.Quiet, "Type a number and press Enter, or type help. For a screen reader, type plain."))
}

func (s *Session) choose(input string) bool {
	number, err := strconv.Atoi(input)
	if err != nil {
		return false
	}
	for _, command := range s.menuCommands() {
		if number == command.Menu {
			if err := s.run(command, nil); err != nil {
				s.Warn(err.Error())
			}
			return true
		}
	}
	return false
}
