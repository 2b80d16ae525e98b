// Package room is where people play together: seats, races, chases and chat.
//
// A room never waits for a player, and does no I/O. Commands go in and
// snapshots come out, all plain values. A player's own goroutine reads the
// newest snapshot when it is woken, and so skips those that it was too slow for.
package room

import (
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/text/safe"
	"warren/mazes"
)

// The limits of a room.
const (
	MaxSeats = 500 // players and watchers
	MaxRooms = 2000
	// MovesPerSecond is each seat's pace, so that a pasted solution gains little.
	MovesPerSecond = 15
	// SeatKept is how long a player who drops has to come back.
	SeatKept = 5 * time.Minute
	// WrongCodeWait is for whoever is turned away, to make guessing at codes slow.
	WrongCodeWait = 500 * time.Millisecond
	// MaxChatLength is in screen cells.
	MaxChatLength = 200
	// MaxEvents is enough for everyone to arrive between two looks.
	MaxEvents = 600

	countdown = 3 * time.Second
	tickEvery = 100 * time.Millisecond
)

// A Member is who a seat is for.
type Member struct {
	ID, Name string
	Named    bool
	Bot      bool
	Watcher  bool

	Teacher bool
	Classes []string // IDs
	// Paused is a member whom a teacher has stopped.
	Paused bool
	// HidesRankings makes any race that the member plays in unranked.
	HidesRankings bool
}

// Ranking is what a race is decided by.
type Ranking string

// The rankings.
const (
	ByTime   Ranking = "time"
	ByMoves  Ranking = "moves"
	Unranked Ranking = "none"
)

// Settings are the host's choices.
type Settings struct {
	Ranking Ranking
	Limit   time.Duration // 0 is none
	Fog     bool
	// Reveal shows watchers the positions that racers may not know.
	Reveal                   bool
	Unlisted, Locked, NoChat bool
	// Class, if set, is the ID of the one class that may come in. It never changes.
	Class string
}

// A Course is what is played: a level, or with no level, a chase.
type Course struct {
	mazes.Entry
}

// Chase is the course of a manhunt with a live target.
var Chase = Course{mazes.Entry{Name: "chase"}}

// IsChase reports whether the course is a chase.
func (c Course) IsChase() bool { return c.Level == nil }

// Kind is the game whose board and words the course uses.
func (c Course) Kind() games.Kind {
	if c.IsChase() {
		return games.Manhunt
	}
	return c.Level.Kind()
}

// Phase is where a room is in its round.
type Phase string

// The phases, in order. A rematch goes from Finished to Countdown.
const (
	Waiting   Phase = "waiting"
	Countdown Phase = "countdown"
	Racing    Phase = "racing"
	Finished  Phase = "finished"
)

// Underway reports whether a round has started and not ended.
func (p Phase) Underway() bool { return p == Countdown || p == Racing }

// A Verb is the kind of a command.
type Verb string

// What a seat can ask of its room. From Start on, only the host may.
const (
	join   Verb = "join"
	rejoin Verb = "rejoin"
	Drop   Verb = "drop"
	look   Verb = "look"
	survey Verb = "survey" // needs no seat
	move   Verb = "move"
	Leave  Verb = "leave"
	Say    Verb = "say"
	Rename Verb = "rename"

	Start  Verb = "start"
	End    Verb = "end"
	Set    Verb = "set"
	Remove Verb = "remove"
)

// A Command asks something of a room. A seat fills in who is asking.
type Command struct {
	Verb Verb
	// Text is a saying, a name to remove, or a seat's secret.
	Text     string   `json:",omitzero"`
	Member   Member   `json:",omitzero"`
	Settings Settings `json:",omitzero"`
	// Course, if it has a name, is what Start changes to.
	Course Course

	Hold   Hold
	Round  int
	Action games.Action
}

// A Hold is one connection's claim on a seat. Coming back to a seat takes it
// from whichever connection had it.
type Hold struct {
	Seat, Turn int
}

// A Reply answers a command.
type Reply struct {
	Refusal safe.Error
	// Shown is the first snapshot that will show what the command did.
	Shown uint64

	// For a move. If Wait is set, it was not played and may be after that long.
	Wait    time.Duration
	Outcome games.Outcome
	At      time.Duration

	// For joining and looking.
	Own *Own
	// For a survey.
	Scene Scene
}

// Own is what only one seat is told.
type Own struct {
	Hold    Hold
	Secret  string
	Watcher bool
	Round   int
	Course  Course
	// Game is the seat's race, if it has an ID.
	Game attempt.Record
	// Chase is the seat's view of a chase.
	Chase *games.View
}

// A Snapshot is a room at one tick, as a whole audience may know it. It is
// shared and never changes.
type Snapshot struct {
	Seq      uint64
	Code     string
	Level    string
	Kind     games.Kind
	Settings Settings
	Phase    Phase
	Round    int
	// Clock is the whole seconds left of a countdown, or run of a race.
	Clock int
	// Turn says whose turn it is in a chase.
	Turn string
	// Paused is set while the clock stands still.
	Paused bool
	Closed bool
	// OutOfReach is set with Closed where the room is on a node that does not answer.
	OutOfReach bool

	Host Hold
	// HostName is set even where the host does not play.
	HostName string
	// Players are in order of standing.
	Players  []Standing
	Watchers int
	// Seats gives each seat's turn, and its index in Players or -1.
	Seats map[int]Place
	// Crowds lists who is on each cell, as indices in Players. It is nil where
	// positions would give the answer away.
	Crowds map[games.Point][]int
	// Events are the latest, oldest first.
	Events []Event
}

// A Place finds a seat in a snapshot.
type Place struct {
	Turn, Index int
}

// A Standing is how one player is doing.
type Standing struct {
	Seat   int
	Name   string
	Bot    bool
	Target bool
	// Away is a player who has dropped, or has left with a result.
	Away   bool
	Status games.Status // empty before the first round
	Moves  int
	Time   time.Duration
	Rank   int // from 1, among those who have won a ranked race
}

// An Event is one line of a room's news.
type Event struct {
	Seq uint64
	// From is set for chat.
	From, Text string
}

// A Listing is a room as a list of rooms shows it.
type Listing struct {
	Code    string `json:"code"`
	Level   string `json:"level"`
	Players int    `json:"players"`
	State   Phase  `json:"state"`
	Host    string `json:"host"`
}
