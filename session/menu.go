package session

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"warren/internal/text/styled"
)

// openMenu shows the main menu, and makes it the screen that Home returns to. From
// then on the session is interactive, even if it began as a remote command.
func (s *Session) openMenu() {
	s.remote = false
	s.menu = &Screen{
		Prompt:  func() string { return "warren" },
		Show:    s.arriveAtMenu,
		Choices: s.menuChoices,
		Expects: "MENU",
		Answer:  s.chooseFromMenu,
		Otherwise: func(input string) {
			if _, err := strconv.Atoi(input); err == nil {
				s.Warn("That number is not on the menu.")
				s.showMenu()
				return
			}
			if s.options.Otherwise == nil || s.conn.PaceCommand(s.ctx) != nil || !s.options.Otherwise(s, input) {
				s.Warn(s.unknownCommand(strings.Fields(input)[0]).Error())
			}
		},
		Leave: func() { s.briefMenu = nil },
	}
	s.Home()
}

func (s *Session) menuCommands() []*Command {
	listed := make([]*Command, 0, 9)
	for command := range s.commands {
		if command.Menu != 0 {
			listed = append(listed, command)
		}
	}
	slices.SortFunc(listed, func(a, b *Command) int { return cmp.Compare(a.Menu, b.Menu) })
	return listed
}

func (s *Session) arriveAtMenu() {
	if s.briefMenu == nil {
		s.showMenu()
	} else if !s.CanTap() {
		s.Print(s.briefMenu)
	}
}

func (s *Session) showMenu() {
	s.briefMenu, s.menuInView = nil, true
	var rows []Line
	for _, command := range s.menuCommands() {
		title := strings.ToUpper(command.Name[:1]) + command.Name[1:]
		summary := command.Summary
		if s.CanTap() { // an option is a button there
			summary = strings.ReplaceAll(summary, " --", " ")
		}
		rows = append(rows, styled.Textf(Key, "  %d", command.Menu).And(Title, title).And(Normal, summary).Offering(strconv.Itoa(command.Menu)))
	}
	rows = append(rows, Text(Key, "  q").And(Title, "Quit").Offering("quit"))

	var banner []Line
	if s.options.Banner != nil {
		banner = append([]Line{nil}, s.options.Banner(s)...)
	}
	if s.CanTap() { // a browser shows the top of a screen, and a terminal the bottom
		s.Print(slices.Concat(banner, styled.Table(rows))...)
		return
	}
	s.Print(nil, Text(Good, "Warren"), nil)
	s.Print(slices.Concat(styled.Table(rows), banner)...)
	s.Print(Text(Quiet, "Type a number and press Enter, or type help. For a screen reader, type plain."))
}

func (s *Session) menuChoices() []styled.Choice {
	menu := styled.Choice{Label: "Menu"}
	if s.briefMenu != nil {
		return append(slices.Clip(s.briefChoices), menu)
	}
	var choices []styled.Choice
	if !s.menuInView {
		choices = append(choices, menu)
	}
	if s.options.Choices != nil {
		choices = append(choices, s.options.Choices(s)...)
	}
	return append(choices, styled.Choice{Label: "Help", Input: "help"})
}

// chooseFromMenu runs the command whose menu number is input, and reports whether
// there is one.
func (s *Session) chooseFromMenu(input string) bool {
	s.menuInView = false
	if input == "" && (s.briefMenu != nil || s.CanTap()) {
		s.offering = nil // the menu is shown afresh, like a new screen
		s.showMenu()
	}
	number, err := strconv.Atoi(input)
	if err != nil {
		return false
	}
	for _, command := range s.menuCommands() {
		if number == command.Menu {
			s.start(*command, nil)
			return true
		}
	}
	return false
}
