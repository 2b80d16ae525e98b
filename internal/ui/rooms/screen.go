package rooms

import (
	"slices"
	"time"

	"warren/games"
	"warren/internal/app"
	"warren/internal/app/records"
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
	// nextCode is set once the player has taken another seat in place of this one. It is that seat's room.
	nextCode string
	// lost is true once the seat has been taken away, or cut off.
	lost  bool
	parts pageParts

	// arrows and queued hold the moves that the room has not yet accepted, from arrow keys and
	// from a line. retry wakes the session when it is time to offer the first of them again.
	arrows, queued []games.Action
	retry          *time.Timer
	// running is true if queued is a run to the next junction. lineOutcome sums up what queued has done so far.
	running     bool
	lineOutcome games.Outcome

	// shown is the latest stage that the player has been told about.
	shown stage
	// placeTold is true once a player who has no page has been told their place in this round.
	placeTold bool
	// unshownReceipt is for a game whose replay has not been linked to yet.
	unshownReceipt records.Receipt
	// turn and targetWarned record what a player in a chase has been told.
	turn         announcedTurn
	targetWarned bool
	// followedMoves is the number of searches of a followed searcher that a watcher has been told about.
	followedMoves int
	news          teamNews
	// otherLevels is nil until levelChoices has been called in this round.
	otherLevels []styled.Choice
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
		Prompt:     r.prompt,
		Show:       r.arrive,
		Page:       r.page,
		Picture:    r.picture,
		Choices:    r.choices,
		Help:       r.help(),
		Expects:    controls.Expects(r.style()),
		Answer:     r.answer,
		Otherwise:  r.move,
		Arrow:      r.arrow,
		ShiftArrow: r.shiftArrow,
		Update:     r.update,
		Busy:       func() bool { return r.movesHoldInput() || seat.Behind() },
		Watching:   r.onlyWatching,
		Return:     r.introduce,
		Leave:      r.leave,
	}
	if sc.current != nil {
		sc.current.nextCode = seat.Snapshot.Code
	}
	s.Goto(r.screen)
}

func (r *roomScreen) prompt() string {
	if r.isQuick() {
		return "quick"
	}
	return "room " + r.seat.Snapshot.Code
}

// style can change between rounds, since a rematch may be of another game.
func (r *roomScreen) style() render.Style { return r.screens.styles.Of(r.seat.Course().Kind()) }

func (r *roomScreen) help() []styled.Line {
	rows := controls.Help(r.style())
	if r.isTeam() {
		rows = append(rows, styled.Text(styled.Key, "  restart").And(styled.Normal, "Go back to the start, if you are stuck"))
	}
	return rows
}

func (r *roomScreen) narrator() controls.Narrator {
	return controls.Narrator{Session: r.session, Style: r.style()}
}

func (r *roomScreen) arrive() {
	sc := r.screens
	sc.current, sc.returning, sc.pass = r, nil, nil
	if sc.rememberSeat != nil {
		sc.rememberSeat(r.seat.RejoinCode())
	}
	r.introduce()
}

func (r *roomScreen) introduce() {
	switch {
	case r.session.Paged():
	case r.isQuick():
		r.session.Print(nil, r.title(), chatNotice())
	default:
		r.session.Print(nil, r.title(), r.invitation(), r.rejoinAdvice())
		r.session.Print(append(r.projectorLink(), chatNotice())...)
	}
	r.session.Wake()
}

// onlyWatching reports whether a round is on in which the player has nothing to
// type. They are then not disconnected for being idle.
func (r *roomScreen) onlyWatching() bool {
	view, playing := r.seat.View()
	return r.seat.Snapshot.Phase.Underway() && (!playing || r.seat.IsWatcher() || view.Status != games.Playing)
}

// leave runs whenever the screen closes. The seat is given up if the player asked to leave, or has
// taken another. Otherwise it is kept. A teacher's own room stays theirs either way.
func (r *roomScreen) leave() {
	sc, s, code := r.screens, r.session, r.seat.Snapshot.Code
	r.retry.Stop()
	sc.current, sc.pass = nil, nil
	changingRooms := r.nextCode != "" && r.nextCode != code
	switch {
	case s.Ending():
		r.seat.Drop(s.Context(), room.LostConnection)
		return
	case s.Replaced() && (!r.isQuick() || r.seat.Snapshot.Phase.Underway()) && (r.nextCode == "" || (changingRooms && r.seat.IsOwnRoom())):
		controls.PrintReceipt(s, r.seat.Drop(s.Context(), room.SteppedOut))
		s.Print(r.steppedOut())
	default:
		controls.PrintReceipt(s, r.seat.Leave(s.Context()))
		if changingRooms && !r.isQuick() {
			s.Print(styled.Textf(styled.Quiet, "You have left room %s.", code))
		}
	}
	if r.seat.IsCutOff() && r.lost && sc.rememberSeat != nil {
		sc.ReturnTo(s, r.seat.RejoinCode())
	} else {
		sc.forgetSeat()
	}
}

// steppedOut tells a player who has opened another screen how to come back.
func (r *roomScreen) steppedOut() styled.Line {
	lead, command := "Your seat is kept", "rejoin "+r.seat.RejoinCode()
	switch code := r.seat.Snapshot.Code; {
	case r.seat.IsOwnRoom():
		lead, command = "The room is still yours", "rejoin "+code
	case r.seat.IsHost() && len(r.seat.Snapshot.Seats) > 1:
		lead = "Another player may become the host. " + lead
	case r.seat.IsWatcher() && !r.seat.IsHost():
		lead, command = "To go back to the room", "watch "+code
	}
	return styled.Text(styled.Hint, lead+": "+command).Offering(command)
}

// update runs when the room has a new snapshot, and when a queued move is due.
func (r *roomScreen) update() {
	events, err := r.seat.Refresh()
	if err != nil {
		r.lost = true
		r.session.Home()
		controls.Warn(r.session, err) // after the menu, which fills a small window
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
	r.followTeam()
	r.announcePlace()
	r.announceTurn()
	r.announceFollowedHint()
	r.warnTarget()
	r.playQueued()
}

func (r *roomScreen) showStage(now stage) {
	if now.round != r.shown.round || now.phase == room.Finished {
		r.arrows, r.queued = nil, nil
	}
	controls.PrintReceipt(r.session, r.seat.FollowRound(r.session.Context()))
	if now.phase == room.Finished {
		r.session.Retract(controls.PauseIsOver)
		controls.PrintReceipt(r.session, r.unshownReceipt)
	}
	r.followPass(now)
	if now.round != r.shown.round {
		r.placeTold, r.unshownReceipt = false, records.Receipt{}
		r.news, r.otherLevels = teamNews{}, nil
		r.session.Dismiss()
		r.screen.Help, r.screen.Expects = r.help(), controls.Expects(r.style())
	}
	if now.phase == room.Countdown || now.phase == room.Racing {
		controls.FormsOf(r.session).CloseForm() // it would hide the game
	}
	r.shown = now
	view, playing := r.seat.View()
	switch {
	case now.phase == room.Racing && r.countdownIntroduces():
	case now.phase == room.Racing && playing && !r.seat.IsWatcher():
		if r.isQuick() && !r.session.Paged() {
			r.session.Print(r.rejoinAdvice())
		}
		r.session.Print(r.teamIntro(view)...)
		r.narrator().Introduce(r.seat.Course().Name, view)
	case r.session.Paged():
	case now.phase == room.Finished:
		r.session.Print(styled.Text(styled.Title, "Final standings"))
		r.session.Print(slices.Concat(r.allStandings(), r.place(), r.screens.pass.lines())...)
		r.session.Print(r.nextStep())
	case now.phase == room.Waiting:
		r.session.Print(r.nextStep())
	}
}
