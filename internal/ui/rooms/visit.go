package rooms

import (
	"strings"
	"time"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/attempt"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// A visit is the screen of one seat, through all of a room's phases.
type visit struct {
	screens *Screens
	session *session.Session
	seat    *room.Seat
	screen  *session.Screen

	// queued are the moves of a line that wait for the seat's pace.
	queued []games.Action
	retry  *time.Timer

	// told is the last stage that the player was told of.
	told   stage
	turn   turn
	warned bool // of this turn in a chase
	// unkept is the player's race, until it has gone to their records.
	unkept attempt.Record
	keptID string
}

type stage struct {
	round int
	phase room.Phase
}

func (sc *Screens) sit(s *session.Session, seat *room.Seat) {
	v := &visit{screens: sc, session: s, seat: seat, retry: time.AfterFunc(time.Hour, s.Wake)}
	if record, ok := seat.Record(); ok && record.Status != games.Playing {
		v.unkept = record // the node that finished it may have died first, and saving twice is harmless
	}
	v.screen = &session.Screen{
		Prompt:    func() string { return "room " + seat.Snapshot.Code },
		Show:      v.arrive,
		Page:      v.page,
		Help:      controls.Help(seat.Course().Kind()),
		Answer:    v.answer,
		Otherwise: v.move,
		Arrow:     v.arrow,
		Update:    v.update,
		Busy:      func() bool { return len(v.queued) > 0 || seat.Behind() },
		Watching:  v.watching,
		Leave:     v.leave,
	}
	s.Goto(v.screen)
}

func (v *visit) kind() games.Kind { return v.seat.Course().Kind() }

func (v *visit) arrive() {
	v.screens.current = v
	if !v.session.Paged() {
		v.session.Print(nil, v.title(), v.invitation(), v.wayBack())
	}
	v.session.Wake()
}

// watching is when a player has nothing to type, and so is not idle.
func (v *visit) watching() bool {
	view, playing := v.seat.View()
	return v.seat.Snapshot.Phase.Underway() && (!playing || view.Status != games.Playing)
}

func (v *visit) leave() {
	v.retry.Stop()
	v.screens.current = nil
	v.session.Print(v.keep()...)
	if v.session.Ending() {
		v.seat.Drop()
	} else {
		v.seat.Leave()
	}
}

// keep sends the player's race to their records, and returns what came of that.
func (v *visit) keep() []styled.Line {
	record := v.unkept
	if v.unkept = (attempt.Record{}); record.ID == "" || record.ID == v.keptID {
		return nil
	}
	if v.keptID = record.ID; record.Status == games.Playing {
		record.Status = attempt.Left
	}
	return v.screens.Records.Keep(v.session.Context(), record)
}

func (v *visit) update() {
	events, err := v.seat.Refresh()
	if err != nil {
		v.session.Warn(err.Error())
		v.session.Home()
		return
	}
	if !v.session.Paged() {
		for _, event := range events {
			if v.hears(event) {
				v.session.Print(eventLine(event))
			}
		}
	}
	if now := (stage{v.seat.Snapshot.Round, v.seat.Snapshot.Phase}); now != v.told && (!v.seat.Behind() || v.told != stage{}) {
		v.enterStage(now)
	}
	v.announceTurn()
	v.warnTarget()
	v.playQueued()
}

// warnTarget tells a chase's target where the searchers are, as its turn comes.
func (v *visit) warnTarget() {
	view, playing := v.seat.View()
	if turn := v.seat.Snapshot.Turn; playing && v.isTarget() && turn == room.TargetsTurn && !v.warned {
		v.session.Print(styled.Text(styled.Hint, view.Message+" Move, or type stay."))
	}
	v.warned = v.seat.Snapshot.Turn == room.TargetsTurn
}

func (v *visit) enterStage(now stage) {
	if now.round != v.told.round || now.phase == room.Finished {
		v.queued = nil
		v.session.Print(v.keep()...)
	}
	if now.round != v.told.round {
		v.session.Dismiss()
		v.screen.Help = controls.Help(v.kind())
	}
	v.told = now
	view, playing := v.seat.View()
	switch {
	case now.phase == room.Racing && playing:
		controls.Introduce(v.session, v.seat.Course().Name, v.kind(), view)
	case v.session.Paged():
	case now.phase == room.Finished:
		v.session.Print(styled.Text(styled.Title, "Final standings"))
		v.session.Print(v.standings(room.MaxSeats*2, 0)...)
		v.session.Print(v.nextStep())
	case now.phase == room.Waiting:
		v.session.Print(v.nextStep())
	}
}

func (v *visit) answer(input string) bool {
	view, playing := v.seat.View()
	if !playing || v.seat.Snapshot.Phase != room.Racing {
		return false
	}
	switch word := strings.ToLower(input); {
	case word == "stay" && v.isTarget():
		v.queued = []games.Action{{}}
		v.playQueued()
		return true
	case word == "6" && v.kind() == games.Manhunt:
		v.session.Home()
		return true
	default:
		return controls.Look(v.session, v.kind(), view, word)
	}
}

func (v *visit) isTarget() bool {
	standing, _ := v.seat.Standing()
	return standing.Target
}

// arrow drops a key that comes before its time: one held down through a
// countdown, or through the other side's turn, should not play later.
func (v *visit) arrow(name string) {
	if view, playing := v.seat.View(); !playing || view.Status != games.Playing || v.seat.Snapshot.Phase != room.Racing {
		v.session.Retain()
		return
	}
	if v.move(name); v.seat.Course().IsChase() && len(v.queued) > 0 {
		v.queued = nil
		v.session.Warn("Wait for your turn.")
	}
}

func (v *visit) move(input string) {
	if v.queued = controls.Actions(v.kind(), input); v.queued == nil {
		v.session.Warn("That is no move or command. To chat, type say and your message.")
	}
	v.playQueued()
}

// playQueued holds moves typed in a countdown until the game has been introduced.
func (v *visit) playQueued() {
	for len(v.queued) > 0 && v.told.phase != room.Countdown {
		outcome, wait, err := v.seat.Move(v.queued[0])
		switch {
		case err != nil:
			v.queued = nil
			v.session.Warn(err.Error())
		case wait > 0:
			v.retry.Reset(wait)
			return
		default:
			v.queued = v.queued[1:]
			v.played(outcome)
		}
	}
}

func (v *visit) played(outcome games.Outcome) {
	v.session.Moved()
	if v.isTarget() && !outcome.Refused() {
		v.turn.taken = true
	}
	view, _ := v.seat.View()
	record, racing := v.seat.Record()
	over := view.Status != games.Playing
	var receipt []styled.Line
	if v.unkept = record; over {
		receipt = v.keep() // before a word of the ending is said
	}
	if racing && !over {
		v.screens.Records.Note(record)
	}
	controls.Narrate(v.session, v.kind(), view, outcome)
	if over || outcome.Refused() {
		v.queued = nil
	}
	if len(v.queued) == 0 {
		v.session.Dismiss()
		controls.Report(v.session, v.kind(), view, outcome)
	}
	if over && racing {
		v.session.Print(controls.Verdict(record))
		v.session.Print(receipt...)
	}
}
