package solo

import (
	"slices"
	"strings"

	"warren/games"
	"warren/internal/app/records"
	"warren/internal/play/attempt"
	"warren/internal/play/render"
	"warren/internal/text/picture"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// A gameScreen shows one game. It reads the player's moves, passes them to the game,
// and prints what happened.
type gameScreen struct {
	screens  *Screens
	session  *session.Session
	screen   *session.Screen
	game     *records.Solo
	title    string
	style    render.Style
	narrator controls.Narrator
	panel    []styled.Line
	// question, if not nil, must be answered before the player can move again.
	question *question
	// hidden is true while a pause hides the game. introduced is false until the game is first shown.
	hidden, introduced bool
	// watchers is how many the player has been told are watching.
	watchers int
}

// A question takes yes or no as its answer.
type question struct {
	prompt  string
	yes, no func()
	choices []styled.Choice
}

// Play opens the screen of a new or resumed game. Any game in progress is given up.
func (sc *Screens) Play(s *session.Session, game *attempt.Attempt) {
	if sc.current != nil {
		sc.current.giveUp()
	}
	entry := game.Record().Entry
	sc.lastLevel, sc.lastFog = entry.Name, game.Record().Fog
	if game.Record().Unranked { // it was made from what the player typed, so no name finds it
		sc.lastLevel = ""
	}
	style := sc.styles.Of(entry.Level.Kind())
	g := &gameScreen{
		screens: sc, session: s, game: sc.player.Play(game), title: entry.Name,
		style: style, narrator: controls.Narrator{Session: s, Style: style}, panel: sc.panels[style.Kind],
	}
	g.screen = &session.Screen{
		Prompt:     g.prompt,
		Show:       g.begin,
		Picture:    g.picture,
		Choices:    g.choices,
		Help:       sc.helps[style.Kind],
		Expects:    controls.Expects(style),
		Answer:     g.answer,
		Otherwise:  g.move,
		Arrow:      func(direction string) { g.arrow(direction, false) },
		ShiftArrow: func(direction string) { g.arrow(direction, style.Corridors) },
		Update:     g.update,
		Quit:       g.quit,
		Leave:      g.suspend,
	}
	g.setHidden(g.pauseNotice() != "")
	s.SetFailed(true) // a remote command succeeds only if the game is won
	s.Goto(g.screen)
}

func (g *gameScreen) update() {
	g.followPause()
	g.followWatchers()
}

func (g *gameScreen) prompt() string {
	if g.question != nil {
		return g.question.prompt + " (yes/no)"
	}
	return g.style.Prompt
}

func (g *gameScreen) board() render.Page {
	return render.Page{
		Title: g.pageTitle(), Style: g.style, View: g.game.View(), Panel: g.panel,
		Steered: g.question == nil, Pictured: g.session.CanTap(),
	}
}

func (g *gameScreen) page(size styled.Size) []styled.Line {
	return g.board().Draw(&g.screens.sheet, size)
}

func (g *gameScreen) picture() *picture.Picture {
	if g.hidden {
		return nil
	}
	return g.board().Picture()
}

func (g *gameScreen) choices() []styled.Choice {
	if g.question != nil {
		return g.question.choices
	}
	return append(controls.GameChoices(g.style, g.game.View()), styled.Choice{Label: "Leave", Input: "quit", Minor: true})
}

func (g *gameScreen) begin() {
	g.screens.current = g
	g.game.Checkpoint()
	g.followWatchers()
	if !g.hidden { // a remote command can start a game during a pause
		g.introduce()
	}
}

func (g *gameScreen) introduce() {
	g.introduced = true
	g.narrator.Introduce(g.title, g.game.View())
}

// answer takes the lines that come before commands: the answer to a question, and
// words such as map. Moves are tried only after commands.
func (g *gameScreen) answer(input string) bool {
	g.update() // a line that waited can be read before the session is woken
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
	if g.style.ShortcutFor(strings.ToLower(input)) == "exit" {
		g.leave()
		return true
	}
	actions, answered := g.narrator.Answer(g.game.View(), input)
	if actions != nil {
		g.play(actions, false)
	}
	return answered
}

// arrow plays an arrow key. Once the game is over it keeps the verdict on the
// screen, since players often press a key once too often.
func (g *gameScreen) arrow(direction string, runs bool) {
	g.followWatchers()
	switch {
	case g.game.View().Status != games.Playing:
		g.session.Retain()
	case g.question != nil:
		g.move(direction)
	default:
		g.play(controls.Moves(g.style, direction), runs)
	}
}

func (g *gameScreen) move(input string) {
	if g.question != nil {
		g.session.Warn("Please answer yes or no.")
	} else if moves := controls.Moves(g.style, input); moves != nil {
		g.narrator.Confirm(input, moves)
		g.play(moves, false)
	} else {
		g.narrator.NotAMove(g.game.View())
	}
}

// play plays a line of actions, and stops at the first that is refused. If runs is true, the
// player goes on to the next junction.
func (g *gameScreen) play(actions []games.Action, runs bool) {
	g.session.Moved()
	var (
		outcome games.Outcome
		receipt records.Receipt
	)
	for i := 0; i < len(actions); i++ {
		var latest games.Outcome
		latest, receipt = g.game.Step(g.session.Context(), actions[i])
		view := g.game.View()
		g.narrator.AfterAction(view, latest)
		if outcome = g.narrator.Join(outcome, latest); outcome.Refused() || view.Status != games.Playing || g.game.OutOfMoves() {
			break
		}
		if !runs {
			continue
		}
		if next, goesOn := controls.Onward(view, actions[i]); goesOn {
			actions = append(actions, next)
		}
	}
	g.game.Checkpoint()
	g.narrator.AfterLine(g.game.View(), outcome)
	switch {
	case g.game.View().Status != games.Playing:
		g.end(receipt)
	case g.game.OutOfMoves():
		g.session.Warn(controls.OutOfMoves(g.game.MaxMoves()))
		g.printReceipt(receipt)
		g.session.Home()
	}
}

// end gives the verdict on a game that has been won or lost.
func (g *gameScreen) end(receipt records.Receipt) {
	g.session.SetFailed(g.game.View().Status != games.Won)
	g.session.Print(controls.Verdict(g.game.Record()))
	g.printReceipt(receipt)
	if !g.style.PlayAgain {
		another := styled.Choice{Label: "Another " + string(g.style.Kind), Input: string(g.style.Kind), Main: true}
		g.session.HomeBriefly(g.screens.anotherGo(g.style), append([]styled.Choice{another}, g.screens.lastLevelChoices()...)...)
		return
	}
	g.question = &question{
		prompt: "Play again?",
		yes:    func() { g.screens.chooseLevel(g.session, g.style.Kind) },
		no:     g.leave,
		choices: slices.Concat(
			[]styled.Choice{{Label: "Another " + string(g.style.Kind), Input: "yes", Main: true}},
			g.screens.lastLevelChoices(), []styled.Choice{{Label: "Menu", Input: "no"}}),
	}
}

func (g *gameScreen) quit() {
	if !g.style.ConfirmQuit || g.question != nil {
		g.leave()
		return
	}
	g.question = &question{
		prompt:  "Really quit?",
		yes:     g.leave,
		no:      func() { g.narrator.AfterLine(g.game.View(), games.Outcome{}) },
		choices: []styled.Choice{{Label: "Yes, leave the game", Input: "yes"}, {Label: "No, keep playing", Input: "no", Main: true}},
	}
}

// leave gives the game up at the player's request, and goes to the main menu.
func (g *gameScreen) leave() {
	g.giveUp()
	g.session.Print(styled.Text(styled.Normal, "Goodbye, and thanks for playing."))
	g.session.Home()
}

func (g *gameScreen) giveUp() { g.printReceipt(g.game.GiveUp(g.session.Context())) }

// suspend runs whenever the screen closes. If the game has not been saved by then,
// as after Ctrl-C or a lost connection, it is saved to be resumed.
func (g *gameScreen) suspend() {
	g.printReceipt(g.game.Suspend(g.session.Context()))
	g.screens.current = nil
}

func (g *gameScreen) printReceipt(receipt records.Receipt) {
	controls.PrintReceipt(g.session, receipt)
}
