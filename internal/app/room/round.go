package room

import (
	"fmt"
	"slices"
	"time"
)

// A round is one game in a room, from its countdown to its final standings.
type round struct {
	number int // from 1; 0 before the first round
	phase  Phase
	mode   mode
	// began is when the clock reads zero, which is the end of the countdown. Each
	// pause moves it later.
	began    time.Time
	lasted   time.Duration // set once the round has finished
	result   Result        // set once the round has finished
	pausedAt time.Time     // zero while the clock is running
}

// clock returns the round's playing time. It is negative during the countdown.
func (r *room) clock() time.Duration {
	switch {
	case r.phase == Waiting:
		return 0
	case r.phase == Finished:
		return r.lasted
	case !r.pausedAt.IsZero():
		return r.pausedAt.Sub(r.began)
	}
	return time.Since(r.began)
}

// followPauses stops the clock when every connected player is paused, and starts it again
// when any of them is not. While no player is connected, the clock stays as it is.
func (r *room) followPauses() {
	anyPlayer := func(paused bool) bool {
		return slices.ContainsFunc(r.seats, func(s *seat) bool { return !s.Watcher && !s.House && s.connected() && s.Paused == paused })
	}
	switch mustRun := !r.phase.Underway() || anyPlayer(false); {
	case !mustRun && r.pausedAt.IsZero() && anyPlayer(true):
		r.pausedAt, r.changed = time.Now(), true
	case mustRun && !r.pausedAt.IsZero():
		r.began = r.began.Add(time.Since(r.pausedAt))
		r.pausedAt, r.changed = time.Time{}, true
		r.renewKeptSeats(time.Now())
	}
}

// start begins the countdown of a new round. If course has no name, the room plays
// the same course again.
func (r *room) start(course Course) Reply {
	if course.Name == "" {
		course = r.course
	}
	course.Together = r.settings.Together
	players := slices.DeleteFunc(slices.Clone(r.seats), func(s *seat) bool { return s.Watcher || !s.connected() })
	switch {
	case r.phase.Underway():
		return refuse("The %s is on already. Type end to stop it.", r.course.Noun())
	case len(players) == 0:
		return refuse("No player is here yet.")
	}
	if _, err := r.hub.games.Find(course.Kind()); err != nil {
		return refuse("%v", err)
	}
	// A member who has no connection is checked when they come back. One whose tab is closed still has one.
	for _, s := range r.seats {
		if s.held && !s.left && !s.maySeeIn(r.charge(), course.Name, course.Secrecy) {
			if course.Unapproved {
				return refuse("A teacher has not approved %s, so %s may not see it.", course.Name, s.Name)
			}
			return refuse("%s has not been assigned to everyone in this room: %s may not see it.", course.Name, s.Name)
		}
	}
	next := r.newMode(course)
	announcement, refusal := next.start(players, r.number+1)
	if refusal != "" {
		return Reply{Refusal: refusal}
	}

	r.deleteSeats(func(s *seat) bool { return s.left })
	r.course = course
	r.round = round{number: r.number + 1, phase: Countdown, mode: next, began: time.Now().Add(countdown)}
	// Events outlast the round, so they may reach someone who joins for another level.
	r.announce(fmt.Sprintf("Get ready: %s starts in %.0f seconds.", publicName(course), countdown.Seconds()))
	if announcement != "" {
		r.announce(announcement)
	}
	r.explainReveal()
	for _, s := range r.seats {
		s.interrupted, s.excused = false, 0 // the host has chosen not to wait
		s.resigned = false
		if !s.Watcher {
			r.mode.add(s)
		}
	}
	return Reply{}
}

func (r *room) end() Reply {
	if !r.phase.Underway() {
		return refuse("There is no %s to end.", r.course.Noun())
	}
	r.finish(Result{Text: "The host ended the " + r.course.Noun() + "."})
	return Reply{}
}

// resign takes a player out of a round, unless that round is over already.
func (r *room) resign(s *seat, round int) {
	if r.phase.Underway() && round == r.number && !s.Watcher && !s.resigned {
		s.resigned = true
		r.announce(s.label() + " has given up this " + r.course.Noun() + ".")
	}
}

// move makes the checks that apply in every mode, and then lets the mode play the action.
func (r *room) move(s *seat, c Command) Reply {
	r.followClock()
	switch {
	case s.Watcher:
		return refuse("You are watching. To play, type join %s.", r.code)
	case r.phase == Waiting:
		return refuse("The %s has not started yet.", r.course.Noun())
	case r.phase == Finished || c.Round != r.number:
		return refuse("That %s is over.", r.course.Noun())
	case s.resigned:
		return refuse("You have given up this %s.", r.course.Noun())
	case s.Paused || !r.pausedAt.IsZero():
		return Reply{Wait: tickEvery}
	case r.phase == Countdown:
		return Reply{Wait: max(-r.clock(), time.Millisecond)}
	}
	if missing := 1 - s.moveLimit.Tokens(); missing > 0 {
		return Reply{Wait: time.Duration(missing*float64(time.Second)/MovesPerSecond) + time.Millisecond}
	}
	reply := r.mode.act(s, c.Action)
	if reply.Refusal == "" && reply.Wait == 0 {
		s.moveLimit.Allow() // spends the token
	}
	return reply
}

// followClock ends the countdown, or the round, if its time is up. It runs before
// every move as well as at every tick, so it must not look at all the seats.
func (r *room) followClock() {
	if r.phase == Countdown && r.clock() >= 0 {
		r.phase = Racing
		r.announce("The " + r.course.Noun() + " has started. Go!")
	}
	if r.phase == Racing && r.settings.Limit > 0 && r.clock() >= r.settings.Limit {
		r.finish(Result{Text: "Time is up."})
	}
}

// finishIfOver ends the round if its mode says that it is over.
func (r *room) finishIfOver() {
	if result, over := r.mode.result(); over {
		r.finish(result)
	}
}

func (r *room) finish(result Result) {
	if r.storeTeamGame() { // the time may run out while a win is being stored
		result = teamWins
	}
	r.lasted = max(r.clock(), 0)
	r.phase, r.result, r.course.Sealed = Finished, result, false
	if chase, isChase := r.mode.(*chaseMode); isChase {
		chase.noteEndings()
	}
	r.countWins()
	r.announce(result.Text)
}
