package main

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"charm.land/ssh"
	"charm.land/wish/v2/bubbletea"

	"warren/games"
	"warren/mazes"
)

// teaCommand runs an SSH server that plays mazes with Bubble Tea.
type teaCommand struct {
	HostKey string `arg:"" help:"Where to keep the host key."`
}

func (c *teaCommand) Run() error {
	library, tiles := mazes.Shipped(), newTiles()
	return serveWish(c.HostKey, bubbletea.Middleware(func(ssh.Session) (tea.Model, []tea.ProgramOption) {
		return teaMaze{library: library, tiles: tiles, frame: "Type play and a maze's name."}, nil
	}))
}

// newTiles renders each kind of cell in advance, so that drawing a frame needs no styling.
func newTiles() map[games.Cell]string {
	style := lipgloss.NewStyle()
	return map[games.Cell]string{
		games.Wall:   style.Foreground(lipgloss.Blue).Background(lipgloss.Blue).Render("XX"),
		games.Player: style.Foreground(lipgloss.Yellow).Bold(true).Render("P "),
		games.Exit:   style.Foreground(lipgloss.Green).Bold(true).Render("E "),
		games.Trail:  ". ",
		games.Floor:  "  ",
	}
}

// A teaMaze is a Bubble Tea model that plays Warren's mazes by Warren's rules. It saves nothing.
type teaMaze struct {
	library *mazes.Library
	tiles   map[games.Cell]string

	state games.State
	typed string
	// frame caches the drawing. It is redrawn once for each line entered, although View is
	// called after every key.
	frame string
}

func (m teaMaze) Init() tea.Cmd { return nil }

func (m teaMaze) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	if key, ok := message.(tea.KeyPressMsg); ok {
		switch key.String() {
		case "ctrl+c":
			return m, tea.Quit
		case "enter":
			return m.enter(), nil
		}
		m.typed += key.Text
	}
	return m, nil
}

func (m teaMaze) enter() teaMaze {
	typed := m.typed
	m.typed = ""
	if name, ok := strings.CutPrefix(typed, "play "); ok {
		entry, err := m.library.Find(name, games.Maze)
		if err != nil {
			m.frame = err.Error()
			return m
		}
		m.state = entry.Level.Start()
	} else if m.state != nil {
		m.state, _ = m.state.Step(games.Move(games.Direction(typed)))
	}
	if m.state != nil {
		m.frame = m.draw(m.state.View(games.ViewOptions{}))
	}
	return m
}

func (m teaMaze) draw(view games.View) string {
	var frame strings.Builder
	for _, row := range games.Rows(view.Board) {
		for _, cell := range []byte(row) {
			frame.WriteString(m.tiles[games.Cell(cell)])
		}
		frame.WriteByte('\n')
	}
	fmt.Fprintf(&frame, "Moves: %d (%s)", view.Moves, view.Status)
	return frame.String()
}

func (m teaMaze) View() tea.View {
	view := tea.NewView(m.frame + "\n> " + m.typed)
	view.AltScreen = true
	return view
}
