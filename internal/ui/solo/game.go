package solo

import (
	"strings"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/mazes"
	"warren/session"
)

// A game is the screen of one level being played. It keeps the level that it
// began with, whatever becomes of the file.
type game struct {
	screens *Screens
	session *session.Session
	entry   mazes.Entry
	kind    games.Kind
	attempt *attempt.Attempt
	clock   func() time.Duration
	// receipt is what came of keeping the game, once kept is set.
	receipt  []styled.Line
	kept     bool
	question *question
}

// A question takes yes or no, and holds the game up until it has one.
type question struct {
	prompt  string
	yes, no func()
}

func (sc *Screens) start(s *session.Session, entry mazes.Entry) {
	sc.Play(s, attempt.New(entry, attempt.Terms{Mode: attempt.Solo}))
}

// Play opens the screen of a game, new or resumed. One that was on is given up.
func (sc *Screens) Play(s *session.Session, a *attempt.Attempt) {
	if sc.current != nil {
		sc.current.giveUp()
	}
	record := a.Record()
	g := &game{
		screens: sc, session: s, entry: record.Entry, kind: record.Entry.Level.Kind(),
		attempt: a, clock: controls.Stopwatch(record.Elapsed, sc.PausedFor),
	}
	screen := &session.Screen{
		Prompt:    g.prompt,
		Show:      g.begin,
		Help:      controls.Help(g.kind),
		Answer:    g.answer,
		Otherwise: g.move,
		Arrow:     g.arrow,
		Quit:      g.quit,
		Leave:     g.putDown,
	}
	if g.kind != games.World {
		screen.Page = g.page
	}
	s.SetFailed(true)
	s.Goto(screen)
}

func (g *game) view() games.View { return g.attempt.View() }

func (g *game) prompt() string {
	if g.question != nil {
		return g.question.prompt + " (yes/no)"
	}
	if g.kind == games.Manhunt {
		return "search"
	}
	return "move"
}

func (g *game) page(size styled.Size) []styled.Line {
	return render.Page{Title: g.entry.Name, Kind: g.kind, View: g.view(), Panel: controls.Panel(g.kind)}.Draw(size)
}

func (g *game) begin() {
	g.screens.current = g
	g.screens.Records.Note(g.attempt.Record())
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
		g.session.Retain()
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
	g.session.Moved()
	var outcome games.Outcome
	for _, action := range actions {
		outcome = g.attempt.Step(action, g.clock())
		if g.attempt.Over() {
			g.keep(g.attempt.Record()) // before a word of the ending is said
		}
		view := g.view()
		controls.Narrate(g.session, g.kind, view, outcome)
		if outcome.Refused() || view.Status != games.Playing || g.outOfMoves() {
			break
		}
	}
	if !g.kept {
		g.screens.Records.Note(g.attempt.Record())
	}
	controls.Report(g.session, g.kind, g.view(), outcome)
	switch view := g.view(); {
	case view.Status != games.Playing:
		g.end()
	case g.outOfMoves():
		g.session.Warn(controls.OutOfMoves(g.screens.MaxMoves))
		g.giveUp()
		g.session.Home()
	}
}

func (g *game) outOfMoves() bool { return g.attempt.Spent(g.screens.MaxMoves) }
