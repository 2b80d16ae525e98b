package room

import (
	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/play/chase"
	"warren/internal/text/safe"
)

// A mode is one way of playing in a room, such as a race or a chase. The room
// looks after the seats, the host, chat, the clock and the pace of moves, and
// leaves the rest to its mode.
//
// A room has a new mode for each round. It calls the mode's methods with its lock
// held, and passes them only the seats of players, never those of watchers.
type mode interface {
	// start prepares a round for the players who are connected. It returns
	// anything that the room should announce, or the reason that it cannot start.
	start(players []*seat, round int) (announcement string, refusal safe.Error)
	// add gives a player a part in the round, at the start or when they join later.
	add(*seat)
	// remove forgets a seat that the room no longer has.
	remove(*seat)
	// handOver prepares a guest's seat for another member, who has shown its secret.
	handOver(*seat)
	// act plays a player's action, or refuses it, or says how long it must wait.
	act(*seat, games.Action) Reply
	// hasPlayed reports whether a player has a part that the standings should
	// go on showing after they leave.
	hasPlayed(*seat) bool
	// view fills in what only this player may know.
	view(*seat, *Own)
	// standing fills in how a player is doing.
	standing(*seat, *Standing)
	// show fills in the mode's part of a snapshot that everyone may see. It returns
	// the snapshot for watchers, which is the same one unless they may see more.
	show(*Snapshot) (forWatchers *Snapshot)
	// tick does whatever the passing of time causes while the round is running.
	tick()
	// result reports whether the round is over, and how it ended.
	result() (result Result, over bool)
	// save adds the round's games to a copy of the room, and restore takes them up again
	// in a room that has its seats back.
	save(*savedRoom)
	restore(savedRoom) error
}

// A Course is what a room plays: a race on a level, or a chase, which has no level.
type Course struct {
	catalog.Entry
	Secrecy
	// Together is the room's copy of [Settings.Together].
	Together bool
}

// Chase is the course in which one player is the target of a manhunt.
var Chase = Course{Entry: catalog.Entry{Name: "chase"}}

// IsChase reports whether the course is [Chase].
func (c Course) IsChase() bool { return c.Level == nil }

// Kind returns the game whose board and words the course uses.
func (c Course) Kind() games.Kind {
	if c.IsChase() {
		return chaseKind
	}
	return c.Level.Kind()
}

// Noun returns what a round of the course is called: "race", "chase" or "game".
func (c Course) Noun() string { return Noun(c.IsChase(), c.Together) }

// Noun returns "chase" or "race", or "game" for what a team plays.
func Noun(isChase, together bool) string {
	switch {
	case together:
		return "game"
	case isChase:
		return "chase"
	}
	return "race"
}

// Board returns the course's map before anyone has moved, or nil if it has none.
func (c Course) Board() games.Board { return c.Start().Board }

// Start returns the view that [Course.Board] is part of.
func (c Course) Start() games.View {
	if c.IsChase() {
		return games.View{Board: chase.Board{}}
	}
	return c.Level.Start().View(games.ViewOptions{})
}

// newMode returns the mode that plays a course. It has no players until it starts.
func (r *room) newMode(course Course) mode {
	switch {
	case r.settings.Meeting == Lobby:
		return lobbyMode{}
	case course.Together:
		return &teamMode{room: r, course: course}
	case course.IsChase():
		return &chaseMode{room: r}
	}
	return newRace(r, course.Entry)
}
