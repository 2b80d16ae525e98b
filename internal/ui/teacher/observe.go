package teacher

import (
	"time"

	"warren/internal/app/access"
	"warren/internal/play/attempt"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/session"
)

const observeInterval = 200 * time.Millisecond

// An observer is a screen that follows one player from game to game, and shows what they see.
type observer struct {
	screens *Screens
	session *session.Session
	player  access.Identity

	// game is the last game that was seen. It stays on the screen after it ends.
	game *attempt.Attempt
	// status explains why there is no game now. It is empty while there is one.
	status string
}

func (sc *Screens) observe(s *session.Session, name string) error {
	player, err := sc.services.Moderation.Find(s.Context(), sc.actor(), name)
	if err != nil {
		return err
	}
	o := &observer{screens: sc, session: s, player: player}
	openLiveScreen(s, observeInterval, o.refresh, &session.Screen{Prompt: func() string { return "observing" }, Page: o.page})
	return nil
}

// refresh asks what the player is doing. If there is no page, it prints what has changed.
func (o *observer) refresh() error {
	seen, err := o.screens.services.Moderation.Observe(o.session.Context(), o.screens.actor(), o.player)
	if err != nil {
		return err
	}
	status := ""
	if !seen.Connected {
		status = o.player.Name + " is not connected."
	} else if seen.Game.ID == "" {
		status = o.player.Name + " is not in a game."
	}
	if status != o.status && status != "" && !o.session.Paged() {
		o.session.Print(styled.Text(styled.Quiet, status))
	}
	o.status = status
	if seen.Game.ID == "" || o.isShowing(seen.Game) {
		return nil
	}
	o.game = attempt.Resume(seen.Game)
	if !o.session.Paged() {
		o.printGame()
	}
	return nil
}

func (o *observer) isShowing(game attempt.Record) bool {
	return o.game != nil && o.game.Record().ID == game.ID && len(o.game.Record().Journal) == len(game.Journal)
}

func (o *observer) printGame() {
	style, view := o.style(), o.game.View()
	if !o.session.Plain() {
		o.session.Print(render.Board(style, view)...)
	}
	o.session.Print(styled.Text(styled.Normal, o.title()+". "+render.Sentence(style, view)+" "+render.Moves(view)))
}

func (o *observer) style() render.Style {
	return o.screens.styles.Of(o.game.Record().Entry.Level.Kind())
}

func (o *observer) title() string { return o.player.Name + " in " + o.game.Record().Entry.Name }

func (o *observer) page(size styled.Size) []styled.Line {
	below := []styled.Line{styled.Text(styled.Quiet, o.status)}
	if o.game == nil {
		return below
	}
	style, view := o.style(), o.game.View()
	if style.Layout != render.BoardLayout {
		text := render.Place(view, size.Width)
		below = append(text[:min(len(text), size.Height/2)], below...)
	}
	size.Height -= len(below)
	return append(render.Page{Title: o.title(), Style: style, View: view, Panel: render.Legend(style)}.Draw(size), below...)
}
