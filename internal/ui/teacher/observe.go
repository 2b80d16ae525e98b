package teacher

import (
	"time"

	"warren/games"
	"warren/internal/app/account"
	"warren/internal/play/attempt"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/session"
)

const observeEvery = 200 * time.Millisecond

// An observer follows one player from game to game, and sees what they see.
type observer struct {
	desk    *Desk
	session *session.Session
	whom    account.Identity

	game *attempt.Attempt // nil before the first
	note string
}

func (d *Desk) observe(s *session.Session, args []string) error {
	whom, err := d.anyone(s.Context(), args)
	if err != nil {
		return err
	}
	o := &observer{desk: d, session: s, whom: whom}
	d.keepFresh(s, observeEvery, o.refresh, &session.Screen{Prompt: func() string { return "observing" }, Page: o.page})
	return nil
}

func (o *observer) refresh() {
	record, connected := o.desk.Visits.Game(o.session.Context(), o.whom.ID)
	note := ""
	if !connected {
		note = o.whom.Name + " is not connected."
	} else if record.ID == "" {
		note = o.whom.Name + " is not in a game."
	}
	if note != o.note && note != "" && !o.session.Paged() {
		o.session.Print(styled.Text(styled.Quiet, note))
	}
	if o.note = note; record.ID == "" {
		return
	}
	if o.game != nil && o.game.Record().ID == record.ID && len(o.game.Record().Journal) == len(record.Journal) {
		return
	}
	if o.game = attempt.Resume(record); o.session.Paged() {
		return
	}
	kind, view := record.Entry.Level.Kind(), o.game.View()
	if !o.session.Plain() {
		o.session.Print(render.Board(kind, view)...)
	}
	o.session.Print(styled.Text(styled.Normal, o.title()+". "+render.Sentence(kind, view)+" "+render.Moves(view)))
}

func (o *observer) title() string { return o.whom.Name + " in " + o.game.Record().Entry.Name }

func (o *observer) page(size styled.Size) []styled.Line {
	below := []styled.Line{styled.Text(styled.Quiet, o.note)}
	if o.game == nil {
		return below
	}
	kind, view := o.game.Record().Entry.Level.Kind(), o.game.View()
	if kind != games.Maze {
		text := render.Place(view, size.Width)
		below = append(text[:min(len(text), size.Height/2)], below...)
	}
	size.Height -= len(below)
	return append(render.Page{Title: o.title(), Kind: kind, View: view, Panel: render.Legend(kind)}.Draw(size), below...)
}
