package solo

import (
	"strings"

	"warren/games"
	"warren/internal/line"
	"warren/internal/render"
	"warren/internal/screens/controls"
	"warren/mazes"
	"warren/session"
)

// A game is the screen of one level being played. It keeps the level that it
// began with, whatever becomes of the file.
type game struct {
	screens  *Screens
	session  *session.Session
	entry    mazes.Entry
	kind     games.Kind
	state    games.State
	question *question
}

// A question takes yes or no, and holds the game up until it has one.
type question struct {
	prompt  string
	yes, no func()
}

func (sc *Screens) start(s *session.Session, entry mazes.Entry) {
	g := &game{screens: sc, session: s, entry: entry, kind: entry.Level.Kind(), state: entry.Level.Start()}
	screen := &session.Screen{
		Prompt:    g.prompt,
		Show:      g.begin,
		Help:      controls.Help(g.kind),
		Answer:    g.answer,
		Otherwise: g.move,
		Arrow:     g.arrow,
		Quit:      g.quit,
	}
	if g.kind != games.World {
		screen.Page = g.page
	}
	s.SetFailed(true)
	s.Goto(screen)
}

func (g *game) view() games.View { return g.state.View(games.ViewOptions{}) }

func (g *game) prompt() string {
	if g.question != nil {
		return g.question.prompt + " (yes/no)"
	}
	if g.kind == games.Manhunt {
		return "search"
	}
	return "move"
}

func (g *game) page(size line.Size) []line.Line {
	return render.Page{Title: g.entry.Name, Kind: g.kind, View: g.view(), Panel: controls.Panel(g.kind)}.Draw(size)
}

func (g *game) begin() {
	controls.Introduce(g.session, g.entry.Name, g.kind, g.view())
}

func (g *game) answer(input string) bool {
	if asked := g.question; asked != nil {
		yes, answered := controls.YesOrNo(input)
		if !answered {
			return false
		}
		g.question = nil
		if yes {
			asked.yes()
		} else {
			asked.no()
		}
		return true
	}
	switch word := strings.ToLower(input); {
	case word == "6" && g.kind == games.Manhunt:
		g.leave()
		return true
	default:
		return controls.Look(g.session, g.kind, g.view(), word)
	}
}

// arrow keeps the verdict on the screen when a key is pressed once too often.
func (g *game) arrow(name string) {
	if g.view().Status == games.Playing {
		g.move(name)
	} else {
		g.session.Print(g.verdict())
	}
}

func (g *game) move(input string) {
	if g.question != nil {
		g.session.Warn("Please answer yes or no.")
		return
	}
	actions := controls.Actions(g.kind, input)
	if actions == nil {
		controls.Puzzled(g.session, g.kind, g.view())
		return
	}
	var outcome games.Outcome
	for _, action := range actions {
		g.state, outcome = g.state.Step(action)
		view := g.view()
		controls.Narrate(g.session, g.kind, view, outcome)
		if outcome.Refused() || view.Status != games.Playing || view.Moves == g.screens.MaxMoves {
			break
		}
	}
	controls.Report(g.session, g.kind, g.view(), outcome)
	switch view := g.view(); {
	case view.Status != games.Playing:
		g.end()
	case view.Moves > 0 && view.Moves == g.screens.MaxMoves:
		g.session.Warn("This game has reached the limit of " + render.Count(view.Moves, "move") + ", and is over.")
		g.session.Home()
	}
}

func (g *game) end() {
	g.session.SetFailed(g.view().Status != games.Won)
	g.session.Print(g.verdict())
	if g.kind != games.Maze {
		g.session.Home()
		return
	}
	g.question = &question{
		prompt: "Play again?",
		yes:    func() { g.screens.choose(g.session, games.Maze) },
		no:     g.leave,
	}
}

func (g *game) leave() {
	g.session.Print(line.Text(line.Normal, "Goodbye, and thanks for playing."))
	g.session.Home()
}

func (g *game) verdict() line.Line {
	view := g.view()
	moves := render.Count(view.Moves, "move")
	switch {
	case view.Status == games.Lost:
		return line.Textf(line.Warning, "Game over: you lost after %s.", moves)
	case view.Moves == g.entry.Shortest:
		return line.Textf(line.Good, "Congratulations, you won in %s! The shortest is %d: perfect.", moves, g.entry.Shortest)
	}
	return line.Textf(line.Good, "Congratulations, you won in %s! The shortest is %d.", moves, g.entry.Shortest)
}

func (g *game) quit() {
	if g.kind != games.World || g.question != nil {
		g.leave()
		return
	}
	g.question = &question{
		prompt: "Really quit?",
		yes:    g.leave,
		no:     func() { controls.Report(g.session, g.kind, g.view(), games.Outcome{}) },
	}
}
