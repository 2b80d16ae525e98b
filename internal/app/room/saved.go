package room

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"warren/internal/play/catalog"
	"warren/internal/play/chase"
)

// savedFormat is the version of [savedRoom]. A server must go on reading every version that
// has been released, so do not rename a field of these types, or of any type that they hold.
const savedFormat = 1

// A savedRoom is all that a room needs to go on after a restart. Chat is left out.
type savedRoom struct {
	Format int
	// LevelName and Level are the course's name and its level's stored form. A chase has no level.
	LevelName string
	Level     json.RawMessage `json:",omitzero"`
	Secrecy   Secrecy
	Settings  Settings

	Seats []savedSeat
	// LastSeat is the number of the newest seat, and Host the number of the host's.
	LastSeat, Host int
	HostName       string
	Owner          string
	NextTarget     int `json:",omitzero"`
	Removed        []string
	Tally          []savedWins

	Round  int
	Phase  Phase
	Clock  time.Duration
	Result Result
	// Once a round has started, a race has Games, a chase has Chase, and a team has Team.
	Games []savedGame `json:",omitzero"`
	Chase *savedChase `json:",omitzero"`
	Team  *savedTeam  `json:",omitzero"`
}

type savedSeat struct {
	Member
	Hold
	OwnName, Secret string
	// Away is true if the member was away for a reason of their own.
	Away, Left   bool
	Excused      time.Duration
	LastAsTarget int `json:",omitzero"`
}

type savedWins struct {
	ID   string
	Bot  bool
	Wins int
}

type savedGame struct {
	Seat         int
	ID           string
	Fog, AsGuest bool
	Started      time.Time
	Journal      []byte
}

type savedChase struct {
	Game      chase.Saved
	Target    int
	TurnBegan time.Duration
}

// copyForSaving returns the room's state and its level. It copies no journal and encodes nothing,
// so the room's lock is held only briefly. The caller holds that lock.
func (r *room) copyForSaving() (savedRoom, catalog.Entry) {
	saved := savedRoom{
		Format: savedFormat, LevelName: r.course.Name, Secrecy: r.course.Secrecy, Settings: r.settings,
		LastSeat: r.lastSeat, Host: r.host.Seat, HostName: r.host.Name, Owner: r.owner, Removed: slices.Collect(maps.Keys(r.removed)),
		Round: r.number, Phase: r.phase, Clock: r.clock(), Result: r.result, NextTarget: r.nextTarget,
		Seats: make([]savedSeat, 0, len(r.seats)),
	}
	for _, s := range r.seats {
		saved.Seats = append(saved.Seats, savedSeat{
			Member: s.Member, Hold: s.Hold, OwnName: s.ownName, Secret: s.secret,
			Away: !s.connected() && !s.interrupted, Left: s.left, Excused: r.excusedTime(s), LastAsTarget: s.lastAsTarget,
		})
	}
	for key, wins := range r.wins {
		saved.Tally = append(saved.Tally, savedWins{ID: key.id, Bot: key.bot, Wins: wins})
	}
	r.mode.save(&saved)
	return saved, r.course.Entry
}

// restoreRoom rebuilds a room, with everyone away and its clock stopped.
func (h *Hub) restoreRoom(code string, saved savedRoom) (*room, error) {
	course := Course{Entry: Chase.Entry, Secrecy: saved.Secrecy}
	if saved.Level != nil {
		var err error
		if course.Entry, err = h.games.Restore(saved.LevelName, saved.Level); err != nil {
			return nil, err
		}
	}
	if err := saved.check(); err != nil {
		return nil, err
	}
	now := time.Now()
	r := newRoom(h, code, course, saved.Settings)
	r.number, r.phase, r.result = saved.Round, saved.Phase, saved.Result
	r.began, r.lasted = now.Add(-saved.Clock), saved.Clock
	if r.phase.Underway() {
		r.pausedAt = now
	}
	for _, each := range saved.Seats {
		r.restoreSeat(each, now)
	}
	r.lastSeat, r.owner, r.host = saved.LastSeat, saved.Owner, r.seatOrStandIn(saved.Host, saved.HostName)
	r.nextTarget = saved.NextTarget
	for _, id := range saved.Removed {
		r.removed[id] = true
	}
	for _, each := range saved.Tally {
		r.wins[memberKey{id: each.ID, bot: each.Bot}] = each.Wins
	}
	if r.phase == Waiting {
		return r, nil
	}
	return r, r.mode.restore(saved)
}

func (saved savedRoom) check() error {
	numbers := map[int]bool{}
	for _, s := range saved.Seats {
		if s.Seat < 1 || s.Seat > saved.LastSeat || numbers[s.Seat] {
			return fmt.Errorf("it cannot have a seat %d", s.Seat)
		}
		numbers[s.Seat] = true
	}
	switch {
	case !slices.Contains([]Phase{Waiting, Countdown, Racing, Finished}, saved.Phase):
		return fmt.Errorf("its phase is %q", saved.Phase)
	case !slices.ContainsFunc(saved.Seats, func(s savedSeat) bool { return !s.Left }):
		return errors.New("it has no seats")
	}
	return saved.Settings.check()
}

func (r *room) restoreSeat(saved savedSeat, now time.Time) {
	s := &seat{
		Member: saved.Member, Hold: saved.Hold, ownName: saved.OwnName, secret: saved.Secret, left: saved.Left, moveLimit: newMoveLimit(),
		lastAsTarget: saved.LastAsTarget,
		// The room does not wait for a bot, which ends when its connection does.
		absence: absence{awaySince: now, interrupted: !saved.Away && !saved.Bot, interruptedAt: max(r.clock(), 0), excused: saved.Excused},
	}
	r.seats = append(r.seats, s)
	r.byNumber[s.Seat] = s
	if other := r.byMember[s.key()]; other == nil || other.left {
		r.byMember[s.key()] = s
	}
	if !s.left {
		r.occupied++
	}
}

// seatOrStandIn returns the seat that has a number. If that seat is gone, it returns one that
// has been left, and has only a name.
func (r *room) seatOrStandIn(number int, name string) *seat {
	if s := r.byNumber[number]; s != nil {
		return s
	}
	return &seat{Member: Member{Name: name}, Hold: Hold{Seat: number}, left: true}
}
