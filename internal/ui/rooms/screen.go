package rooms

import (
	"time"

	"warren/games"
	"warren/internal/app"
	"warren/internal/app/room"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// A roomScreen is the screen of one seat, through all of a room's rounds and phases.
// On a terminal that can draw, it shows a page. Otherwise it prints each event and
// each change of phase as it happens.
type roomScreen struct {
	screens *Screens
	session *session.Session
	screen  *session.Screen
	seat    *app.Seat

	// queued holds the moves that the room has not yet accepted, and retry wakes
	// the session when it is time to offer the first of them again.
	queued []games.Action
	retry  *time.Timer

	// shown is the latest stage that the player has been told about.
	shown stage
	// turn and targetWarned record what a player in a chase has been told.
	turn         announcedTurn
	targetWarned bool
}

// A stage is one phase of one round.
type stage struct {
	round int
	phase room.Phase
}

// sit opens the screen for a seat that the player has just taken.
func (sc *Screens) sit(s *session.Session, seat *app.Seat) {
	r := &roomScreen{screens: sc, session: s, seat: seat, retry: controls.NewAlarm(s)}
	r.screen = &session.Screen{
		Prompt:    func() string { return "room " + seat.Snapshot.Code },
		Show:      r.arrive,
		Page:      r.page,
		Help:      controls.Help(r.style()),
		Answer:    r.answer,
		Otherwise: r.move,
		Arrow:     r.arrow,
		Update:    r.update,
		Busy:      func() bool { return len(r.queued) > 0 || seat.Behind() },
		Watching:  r.onlyWatching,
		Leave:     r.leave,
	}
	s.Goto(r.screen)
}

// style can change between rounds, since a rematch may be of another game.
func (r *roomScreen) style() render.Style { return r.screens.styles.Of(r.seat.Course().Kind()) }

func (r *roomScreen) narrator() controls.Narrator {
	return controls.Narrator{Session: r.session, Style: r.style()}
}

func (r *roomScreen) arrive() {
	r.screens.current = r
	if !r.session.Paged() {
		r.session.Print(nil, r.title(), r.invitation(), r.rejoinAdvice())
	}
	r.session.Wake()
}

// onlyWatching reports whether a round is on in which the player has nothing to
// type. They are then not disconnected for being idle.
func (r *roomScreen) onlyWatching() bool {
	view, playing := r.seat.View()
	return r.seat.Snapshot.Phase.Underway() && (!playing || view.Status != games.Playing)
}

// leave runs whenever the screen closes. The seat is kept only if the connection was lost.
func (r *roomScreen) leave() {
	r.retry.Stop()
	r.screens.current = nil
	release := r.seat.Leave
	if r.session.Ending() {
		release = r.seat.Drop
	}
	r.session.Print(controls.Receipt(release(r.session.Context()))...)
}

// update runs when the room has a new snapshot, and when a queued move is due.
func (r *roomScreen) update() {
	events, err := r.seat.Refresh()
	if err != nil {
		controls.Warn(r.session, err)
		r.session.Home()
		return
	}
	if !r.session.Paged() {
		for _, event := range events {
			r.session.Print(eventLine(event))
		}
	}
	// The first stage waits for a snapshot that has this seat in it.
	justArrived := r.shown == stage{} && r.seat.Behind()
	if now := (stage{r.seat.Snapshot.Round, r.seat.Snapshot.Phase}); now != r.shown && !justArrived {
		r.showStage(now)
	}
	r.announceTurn()
	r.warnTarget()
	r.playQueued()
}

func (r *roomScreen) showStage(now stage) {
	if now.round != r.shown.round || now.phase == room.Finished {
		r.queued = nil
		r.session.Print(controls.Receipt(r.seat.SaveRace(r.session.Context()))...)
	}
	if now.round != r.shown.round {
		r.session.Dismiss()
		r.screen.Help = controls.Help(r.style())
	}
	r.shown = now
	view, playing := r.seat.View()
	switch {
	case now.phase == room.Racing && playing:
		r.narrator().Introduce(r.seat.Course().Name, view)
	case r.session.Paged():
	case now.phase == room.Finished:
		r.session.Print(styled.Text(styled.Title, "Final standings"))
		r.session.Print(r.allStandings()...)
		r.session.Print(r.nextStep())
	case now.phase == room.Waiting:
		r.session.Print(r.nextStep())
	}
}
