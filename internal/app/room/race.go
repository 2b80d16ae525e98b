package room

import (
	"fmt"
	"slices"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
)

// A round is one race or chase.
type round struct {
	number int
	phase  Phase
	// began is the end of the countdown.
	began    time.Time
	lasted   time.Duration // once Finished
	pausedAt time.Time     // zero while the clock runs
	chasing
}

func (r *room) clock() time.Duration {
	switch r.phase {
	case Waiting:
		return 0
	case Finished:
		return r.lasted
	}
	if !r.pausedAt.IsZero() {
		return r.pausedAt.Sub(r.began)
	}
	return time.Since(r.began)
}

// followPauses stops the clock while teachers have paused all who are playing.
func (r *room) followPauses() {
	playing := func(paused bool) bool {
		return slices.ContainsFunc(r.seats, func(s *seat) bool { return !s.Watcher && s.connected() && s.Paused == paused })
	}
	switch paused := r.phase.Underway() && playing(true) && !playing(false); {
	case paused && r.pausedAt.IsZero():
		r.pausedAt, r.changed = time.Now(), true
	case !paused && !r.pausedAt.IsZero():
		r.began = r.began.Add(time.Since(r.pausedAt))
		r.pausedAt, r.changed = time.Time{}, true
	}
}

// shownSettings are the host's, less a ranking that a player's class hides.
func (r *room) shownSettings() Settings {
	settings := r.settings
	if slices.ContainsFunc(r.seats, func(s *seat) bool { return s.HidesRankings && !s.Watcher }) {
		settings.Ranking = Unranked
	}
	return settings
}

func (r *room) players() []*seat {
	return slices.DeleteFunc(slices.Clone(r.seats), func(s *seat) bool { return s.Watcher || !s.connected() })
}

func (r *room) start(course Course) Reply {
	if course.Name == "" {
		course = r.course
	}
	players := r.players()
	switch {
	case r.phase.Underway():
		return refuse("The race is on already. Type end to stop it.")
	case len(players) == 0:
		return refuse("Nobody has joined yet.")
	case course.IsChase() && len(players) < 2:
		return refuse("A chase needs two players.")
	}
	r.forget(func(s *seat) bool { return s.left })
	r.course = course
	r.round = round{number: r.number + 1, phase: Countdown, began: time.Now().Add(countdown)}
	r.tell(fmt.Sprintf("Get ready: %s starts in %.0f seconds.", course.Name, countdown.Seconds()))
	if course.IsChase() {
		r.startChase(players)
	}
	for _, s := range r.seats {
		r.deal(s)
	}
	return Reply{}
}

// deal gives a seat its part in the round.
func (r *room) deal(s *seat) {
	s.game = nil
	switch {
	case s.Watcher:
	case r.chase == nil:
		s.game = attempt.New(r.course.Entry, attempt.Terms{Mode: attempt.Race, Fog: r.settings.Fog, Bot: s.Bot})
	case s != r.target:
		r.chase.Add(s.Seat)
	}
}

func (r *room) hasPlayed(s *seat) bool {
	if r.chase != nil && !s.Watcher {
		return s == r.target || r.chaseView(s).Moves > 0
	}
	return s.game != nil && s.game.View().Moves > 0
}

func (r *room) move(s *seat, c Command) Reply {
	r.keepTime()
	switch {
	case s.Watcher:
		return refuse("You are watching. To play, type join %s.", r.code)
	case r.phase == Waiting:
		return refuse("The race has not started yet.")
	case r.phase == Finished || c.Round != r.number:
		return refuse("That race is over.")
	case s.Paused || !r.pausedAt.IsZero():
		return Reply{Wait: tickEvery}
	case r.phase == Countdown:
		return Reply{Wait: max(-r.clock(), time.Millisecond)}
	case s.game != nil && r.isDone(s):
		return refuse("Your race is over. Wait for the others.")
	}
	if lack := 1 - s.moves.Tokens(); lack > 0 {
		return Reply{Wait: time.Duration(lack*float64(time.Second)/MovesPerSecond) + time.Millisecond}
	}
	if r.chase != nil {
		return r.moveInChase(s, c.Action)
	}
	s.moves.Allow()
	at := r.clock()
	outcome := s.game.Step(c.Action, at)
	switch record := s.game.Record(); {
	case record.Status == games.Won && r.shownSettings().Ranking == Unranked:
		r.tell(s.Name + " finished.")
	case record.Status == games.Won:
		r.tell(fmt.Sprintf("%s finished in %.1f s, on move %d.", s.Name, record.Elapsed.Seconds(), record.Moves))
	case r.isDone(s):
		r.tell(s.Name + " is out.")
	}
	return Reply{Outcome: outcome, At: at}
}

func (r *room) isDone(s *seat) bool {
	return s.game.Over() || s.game.Spent(r.maxMoves)
}

// keepTime does what the clock alone brings about. It costs the same in any room.
func (r *room) keepTime() {
	if r.phase == Countdown && r.clock() >= 0 {
		r.phase = Racing
		r.tell("The race has started. Go!")
	}
	if r.phase == Racing && r.settings.Limit > 0 && r.clock() >= r.settings.Limit {
		r.finish("Time is up.")
	}
}

// finishIfDone waits for a racer who has dropped, unless they never moved.
func (r *room) finishIfDone() {
	waitsFor := func(s *seat) bool {
		return s.game != nil && !s.left && !r.isDone(s) && (s.connected() || r.hasPlayed(s))
	}
	started := func(s *seat) bool { return s.game != nil && !s.left && !r.isDone(s) }
	someoneDone := slices.ContainsFunc(r.seats, func(s *seat) bool { return s.game != nil && r.isDone(s) })
	if !slices.ContainsFunc(r.seats, waitsFor) && (someoneDone || !slices.ContainsFunc(r.seats, started)) {
		r.finish("The race is over.")
	}
}

func (r *room) finish(why string) {
	r.lasted = max(r.clock(), 0)
	r.phase = Finished
	r.tell(why)
}
