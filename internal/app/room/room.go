package room

import (
	"fmt"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"warren/internal/play/attempt"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/text/wordfilter"
)

const (
	errClosed = safe.Error("The room has closed.")
	errNoSeat = safe.Error("You are no longer in the room.")
)

// A room has one lock, which guards all of it and is never held for long.
type room struct {
	code     string
	maxMoves int
	onClose  func()

	mu       sync.Mutex
	settings Settings
	course   Course
	closed   bool

	seats    []*seat // in order of arrival
	byNumber map[int]*seat
	byMember map[memberKey]*seat
	lastSeat int
	present  int // seats that have not been left
	host     *seat
	removed  map[string]bool // by member ID

	round
	feed
}

// A seat is one member's place, and their game in this round.
type seat struct {
	Member
	Hold
	secret string
	// awaySince is when the connection dropped, or zero.
	awaySince time.Time
	// left is set on a seat that is kept only for this round's result.
	left bool

	moves, sayings *rate.Limiter
	game           *attempt.Attempt
}

func (s *seat) connected() bool { return s.awaySince.IsZero() && !s.left }

func newRoom(code string, course Course, settings Settings, maxMoves int, onClose func()) *room {
	r := &room{
		code: code, maxMoves: maxMoves, onClose: onClose, settings: settings, course: course,
		byNumber: map[int]*seat{}, byMember: map[memberKey]*seat{}, removed: map[string]bool{},
		round: round{phase: Waiting},
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.publish()
	r.ticker = time.AfterFunc(tickEvery, r.tick)
	return r
}

func (r *room) Do(c Command) Reply {
	r.mu.Lock()
	defer r.mu.Unlock()
	reply := r.apply(c)
	if c.Verb != look && c.Verb != survey && reply.Refusal == "" && reply.Wait == 0 && !reply.Outcome.Refused() {
		r.changed = true
		reply.Shown = r.seq + 1
	}
	return reply
}

func refuse(format string, args ...any) Reply {
	return Reply{Refusal: safe.Errorf(format, args...)}
}

func (r *room) apply(c Command) Reply {
	switch {
	case r.closed:
		return Reply{Refusal: errClosed}
	case c.Verb == survey:
		return Reply{Scene: r.scene()}
	case c.Verb == join:
		return r.join(c.Member)
	case c.Verb == rejoin:
		return r.rejoin(c.Member, c.Text)
	}
	s := r.byNumber[c.Hold.Seat]
	if s == nil || s.Hold != c.Hold || !s.connected() {
		return Reply{Refusal: errNoSeat}
	}
	switch c.Verb {
	case look:
		return Reply{Own: r.own(s)}
	case move:
		return r.move(s, c)
	case Say:
		return r.say(s, c.Text)
	case Rename:
		r.rename(s, c.Member)
	case Drop:
		r.drop(s)
	case Leave:
		r.vacate(s, "left")
	default:
		return r.applyAsHost(s, c)
	}
	return Reply{}
}

func (r *room) applyAsHost(s *seat, c Command) Reply {
	switch {
	case s != r.host:
		return refuse("Only the host, %s, can do that.", r.host.Name)
	case c.Verb == Start:
		return r.start(c.Course)
	case c.Verb == Set:
		return r.set(c.Settings)
	case c.Verb == Remove:
		return r.remove(c.Text)
	case c.Verb != End || !r.phase.Underway():
		return refuse("There is no race to end.")
	}
	r.finish("The host ended the race.")
	return Reply{}
}

func (r *room) set(next Settings) Reply {
	was := r.settings
	if r.phase.Underway() && (next.Fog != was.Fog || next.Ranking != was.Ranking || next.Limit != was.Limit) {
		return refuse("The ranking, the time limit and the fog cannot change during a race.")
	}
	next.Class = was.Class
	r.settings = next
	r.tell("Now " + r.shownSettings().String() + ".")
	return Reply{}
}

// Anyone may say a few things at once, and then one every other second.
const (
	sayingEvery   = 2 * time.Second
	sayingsAtOnce = 5
)

func (r *room) say(s *seat, text string) Reply {
	switch {
	case r.settings.NoChat:
		return refuse("Chat is off in this room.")
	case styled.Width(text) > MaxChatLength || len(text) > 4*MaxChatLength:
		return refuse("That is too long to say. The limit is %d characters.", MaxChatLength)
	case !s.sayings.Allow():
		return refuse("You are talking too fast. Wait a moment.")
	}
	r.record(Event{From: s.Name, Text: wordfilter.Mask(styled.Clean(text))})
	return Reply{}
}

func (r *room) own(s *seat) *Own {
	own := &Own{Hold: s.Hold, Secret: s.secret, Watcher: s.Watcher, Round: r.number, Course: r.course}
	switch {
	case s.game != nil:
		own.Game = s.game.Record()
	case r.chase != nil && !s.Watcher:
		own.Chase = new(r.chaseView(s))
	}
	return own
}

func (r *room) close() {
	if !r.closed {
		r.closed, r.changed = true, true
		r.onClose()
	}
}

// String describes the settings to a player.
func (s Settings) String() string {
	text := "ranked by " + string(s.Ranking)
	if s.Ranking == Unranked {
		text = "not ranked"
	}
	for _, each := range []struct {
		on   bool
		text string
	}{
		{s.Limit > 0, fmt.Sprintf("%d:%02d limit", int(s.Limit.Minutes()), int(s.Limit.Seconds())%60)},
		{s.Fog, "in fog"}, {s.Reveal, "watchers see all"}, {s.NoChat, "no chat"}, {s.Unlisted, "unlisted"}, {s.Locked, "locked"},
		{s.Class != "", "for one class"},
	} {
		if each.on {
			text += ", " + each.text
		}
	}
	return text
}
