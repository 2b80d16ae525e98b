package room

import (
	"slices"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/text/safe"
)

// A Link is a connection to a room, which may be on this node or on another.
type Link interface {
	// Do carries out a command.
	Do(Command) Reply
	// Snapshot returns the latest snapshot for players, or for watchers.
	Snapshot(watcher bool) *Snapshot
	// Subscribe has wake called after each snapshot, until stop is called. wake must not block.
	Subscribe(wake func()) (stop func())
}

// ErrOutOfReach is the reply when the room's node does not answer. The command
// may or may not have been carried out.
const ErrOutOfReach = safe.Error("The machine that holds the room has stopped, or cannot be reached.")

// A Verb says what a command asks for.
type Verb string

// The verbs. The methods of [Hub], [Seat] and [Observer] explain most of them.
const (
	// These need no seat.
	join   Verb = "join"
	rejoin Verb = "rejoin"
	meet   Verb = "meet"
	survey Verb = "survey" // asks for the Scene
	// These apply to the seat that is kept for a member who has stepped out.
	updateKept Verb = "update kept"
	leaveKept  Verb = "leave kept"
	// This one asks for a TeamUpdate, for an observer.
	overlook Verb = "overlook"

	look   Verb = "look"  // asks for the seat's Own
	check  Verb = "check" // asks only whether the seat is still held
	move   Verb = "move"
	resign Verb = "resign"
	say    Verb = "say"
	update Verb = "rename" // replaces the seat's Member
	away   Verb = "away"
	back   Verb = "back"
	Drop   Verb = "drop"
	Leave  Verb = "leave"
	detach Verb = "detach" // hands a teacher's seat over to a Controller

	// Only the host and teachers may give these.
	start      Verb = "start"
	end        Verb = "end"
	set        Verb = "set"
	pickTarget Verb = "pick target"
	remove     Verb = "remove"
	readmit    Verb = "readmit"
	attendance Verb = "attendance"
	// Only a Controller gives this.
	closeRoom Verb = "close"
)

func (v Verb) needsHost() bool {
	return slices.Contains([]Verb{start, end, set, pickTarget, remove, readmit, attendance}, v)
}

func (v Verb) onlyReads() bool {
	return slices.Contains([]Verb{look, check, survey, overlook, attendance}, v)
}

// A Command asks a room to do something. Each verb uses only some of the fields.
type Command struct {
	Verb Verb
	// Text is a chat message, the name of a member to remove or to pick, a seat's secret, or the ID of a member who has stepped out.
	Text   string `json:",omitzero"`
	Member Member `json:",omitzero"`
	Change Change `json:",omitzero"`
	// Absence goes with Drop. Pulled goes with join, if a teacher has called the member in.
	Absence Absence `json:",omitzero"`
	Pulled  bool    `json:",omitzero"`
	// Seatless is true for a command from a [Controller], whose teacher is Member.
	Seatless bool `json:",omitzero"`
	// Course is what to start. If it has no name, the room's course stays the same.
	Course Course
	// Hold is the seat that asks, and Round the round that the seat believes is on.
	Hold   Hold
	Round  int
	Action games.Action
	// Copied is how many bytes of a team's journal the asker has.
	Copied int `json:",omitzero"`
}

// A Hold is one connection's claim on a seat.
type Hold struct {
	// Seat is the seat's number. Turn goes up each time that the seat's member comes
	// back, which takes the seat away from whichever connection held it before.
	Seat, Turn int
}

// A Reply answers a command.
type Reply struct {
	// Refusal is empty unless the command was refused.
	Refusal safe.Error
	// Shown is the number of the first snapshot that will show what the command did.
	Shown uint64

	// These answer a move. If Wait is not 0, the move was not played, and the seat
	// should try again after that long. Otherwise At is the time on the room's clock.
	Wait    time.Duration
	Outcome games.Outcome
	At      time.Duration

	// Own is set when the seat's private state is new or has changed.
	Own *Own
	// Team is set when the asker's copy of a team's game may be out of date.
	Team *TeamUpdate `json:",omitzero"`
	// Scene answers a survey.
	Scene Scene
	// Present answers attendance, with the IDs of the players who are connected.
	Present []string `json:",omitzero"`
}

// Own is what a room tells one seat and no other.
type Own struct {
	Hold Hold
	// Name is the member's name, without any number that the room has added to it.
	Name string
	// Secret lets a guest take the seat back after losing their connection. It is empty
	// for anyone else.
	Secret  string
	Muted   bool
	Watcher bool
	Bot     bool `json:",omitzero"`
	Host    bool
	// Followed is the number of the seat that a watcher follows, or 0.
	Followed int
	Round    int
	Course   Course
	// Game is the seat's game in a race. Otherwise it is the zero record.
	Game attempt.Record
	// Chase is the seat's view in a chase, or that of the seat that it follows. Otherwise it is nil.
	Chase *games.View
	// ChaseTurn goes with Chase, for a bot.
	ChaseTurn *ChaseTurn `json:",omitzero"`
	// ChaseEnding is from a bot's latest chase to have finished, which may not be this round.
	ChaseEnding ChaseEnding `json:",omitzero"`
}
