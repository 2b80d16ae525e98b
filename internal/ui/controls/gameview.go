package controls

import (
	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/play/render"
	"warren/internal/text/picture"
	"warren/internal/text/styled"
	"warren/session"
)

// A GameView shows someone else's game as they see it.
type GameView struct {
	Session *session.Session
	Styles  render.Styles
	// Player is their name.
	Player string
	// KeepsLast leaves the last game on the page when there is none to show.
	KeepsLast bool

	// game is the last game that was seen.
	game *attempt.Attempt
	// status explains why there is no game now. It is empty while there is one.
	status string
	sheet  styled.Sheet
}

// Show takes the game as it is now. If that is the zero record, it shows whyNot instead. If
// the session has no page, it prints what has changed.
func (v *GameView) Show(game attempt.Record, whyNot string) {
	if game.ID != "" {
		whyNot = ""
	}
	if whyNot != v.status && whyNot != "" && !v.Session.Paged() {
		v.Session.Print(styled.Text(styled.Quiet, whyNot))
	}
	v.status = whyNot
	if game.ID == "" && !v.KeepsLast {
		v.game = nil
	}
	if game.ID == "" || v.isShowing(game) {
		return
	}
	v.game = attempt.Resume(game)
	if !v.Session.Paged() {
		v.printGame()
	}
}

// IsLive reports whether the player is in a game.
func (v *GameView) IsLive() bool { return v.status == "" }

func (v *GameView) isShowing(game attempt.Record) bool {
	return v.game != nil && v.game.Record().ID == game.ID && len(v.game.Record().Journal) == len(game.Journal)
}

func (v *GameView) printGame() {
	style, view := v.style(), v.game.View()
	if !v.Session.Plain() {
		v.Session.Print(render.Board(style, view)...)
	}
	v.Session.Print(styled.Text(styled.Normal, v.title()+". "+render.Sentence(style, view)+" "+render.Moves(view)))
}

func (v *GameView) style() render.Style { return v.Styles.Of(v.game.Record().Entry.Level.Kind()) }

func (v *GameView) title() string {
	record := v.game.Record()
	return render.PlayerName(v.Player, record.Bot) + " in " + record.Entry.Name
}

// Page draws the game.
func (v *GameView) Page(size styled.Size) []styled.Line {
	below := []styled.Line{styled.Text(styled.Quiet, v.status)}
	if v.game == nil {
		return below
	}
	style, view := v.style(), v.game.View()
	if style.Layout != render.BoardLayout {
		text := render.Place(view, size.Width)
		below = append(text[:min(len(text), size.Height/2)], below...)
	}
	size.Height -= len(below)
	return append(v.board(view).Draw(&v.sheet, size), below...)
}

// Picture returns the game's board for a browser, or nil if there is none.
func (v *GameView) Picture() *picture.Picture {
	if v.game == nil {
		return nil
	}
	return v.board(v.game.View()).Picture()
}

func (v *GameView) board(view games.View) render.Page {
	return render.Page{Title: v.title(), Style: v.style(), View: view, Panel: render.Legend(v.style()), Pictured: v.Session.CanTap()}
}
