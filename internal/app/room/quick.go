package room

import (
	"math/rand/v2"
	"slices"
	"time"

	"warren/games"
)

const (
	// quickRaceWait is how long a quick race waits for players. With the countdown, it makes 15 seconds.
	quickRaceWait = 12*time.Second - tickEvery
	// quickRaceLimit stops one idle player from holding the others up.
	quickRaceLimit = 3 * time.Minute
)

// A houseBot is a rival that the server provides for someone who would otherwise race alone.
// No connection holds its seat, so its game is never stored.
type houseBot struct {
	seat *seat
	// route holds the moves that it has yet to make, and nextMove is the time of the first on the room's clock.
	route    []games.Action
	nextMove time.Duration
	pace     time.Duration
}

// houseBots gives each bot's name and its usual time between moves. A person who knows the way
// can beat both, and one who has to look for it will be near the slower.
var houseBots = []struct {
	name string
	pace time.Duration
}{{"Hare", 350 * time.Millisecond}, {"Tortoise", 700 * time.Millisecond}}

// houseBotsLook is how long the bots look at the level before they set off.
const houseBotsLook = 2 * time.Second

// A quickRace is the part of a room that starts a [QuickRace], and plays its bots.
type quickRace struct {
	startsAt time.Time
	// route is a shortest win. It is found before the room opens, since the room's lock must not wait for that.
	route []games.Action
	bots  []*houseBot
}

func newQuickRace(course Course) *quickRace {
	return &quickRace{startsAt: time.Now().Add(quickRaceWait), route: course.Level.Solve()}
}

// runQuickRace does what a host and the house's bots would do at this tick.
func (r *room) runQuickRace() {
	switch {
	case r.phase == Waiting && !time.Now().Before(r.quick.startsAt):
		r.startQuickRace()
	case r.phase == Racing && r.pausedAt.IsZero():
		for _, bot := range r.quick.bots {
			r.moveHouseBot(bot)
		}
	}
}

func (r *room) startQuickRace() {
	present := slices.DeleteFunc(slices.Clone(r.seats), func(s *seat) bool { return !s.connected() })
	if len(present) == 1 {
		for _, each := range houseBots {
			member := Member{ID: "house " + each.name, Name: each.name, Bot: true, House: true, Classes: []string{r.settings.Class}}
			if own := r.join(member, false).Own; own != nil {
				bot := &houseBot{seat: r.byNumber[own.Hold.Seat], route: r.quick.route, nextMove: houseBotsLook, pace: each.pace}
				r.quick.bots = append(r.quick.bots, bot)
			}
		}
	}
	r.start(Course{}) // this is refused while everyone is away, and the next tick tries again
}

func (r *room) moveHouseBot(bot *houseBot) {
	if len(bot.route) == 0 || bot.seat.left || r.clock() < bot.nextMove {
		return
	}
	r.mode.act(bot.seat, bot.route[0])
	bot.route, r.changed = bot.route[1:], true
	bot.nextMove += bot.pace/2 + rand.N(bot.pace)
}
