package room

import (
	"time"

	"warren/games"
)

// A Phase is the stage that a room's round has reached.
type Phase string

// The phases, in order. A rematch goes from Finished back to Countdown.
const (
	Waiting   Phase = "waiting"
	Countdown Phase = "countdown"
	Racing    Phase = "racing"
	Finished  Phase = "finished"
)

// Underway reports whether a round has started and not yet ended.
func (p Phase) Underway() bool { return p == Countdown || p == Racing }

// A Snapshot is the public state of a room at one tick. Many goroutines share it,
// so it must never be changed.
type Snapshot struct {
	// Seq numbers the room's snapshots, from 1.
	Seq   uint64
	Code  string
	Level string
	Kind  games.Kind
	// Chase is true if the room's course is the chase.
	Chase    bool
	Secrecy  Secrecy
	Settings Settings
	Phase    Phase
	Round    int
	// Clock is in whole seconds: those left in a countdown or before a quick race, or those since the start.
	Clock int
	// Turn is a sentence that says whose turn it is, in a mode that has turns.
	Turn string
	// TurnLeft is how many seconds that turn may still last.
	TurnLeft int
	// Team is zero until a team's game has started.
	Team TeamStatus `json:",omitzero"`
	// Result is set once the round has finished.
	Result Result
	// Paused is true while the clock is stopped.
	Paused bool
	Closed bool
	// OutOfReach is true, along with Closed, if the room's node has stopped answering.
	OutOfReach bool

	Host Hold
	// HostName is needed because a host who only watches is not in Players.
	HostName    string
	HostAway    bool
	HostClasses []string
	// Owner is the ID of the teacher who opened the room, if a teacher did.
	Owner string
	// Players are in the order of the standings.
	Players []Standing
	// Tally lists the players who have won a round, as indices into Players, with the most wins first.
	Tally    []int
	Watchers int
	// Seats has an entry for every occupied seat, by the seat's number.
	Seats map[int]Place
	// Crowds lists the players on each cell, as indices into Players. It is nil
	// where positions would give the answer away. In a chase, it leaves the target out for that reason.
	Crowds map[games.Point][]int
	// Events are the most recent ones, oldest first.
	Events []Event
}

// SecondsShown returns the time for a screen to show during a round. If the round has a time
// limit, that is the time left.
func (s *Snapshot) SecondsShown() (seconds int, countingDown bool) {
	if limit := int(s.Settings.Limit.Seconds()); limit > 0 && s.Phase == Racing {
		return max(limit-s.Clock, 0), true
	}
	return s.Clock, s.Phase == Countdown
}

// NextLevel returns the name to ask for when the host starts a round without naming a level. It is
// empty if the room plays the same level again, as it does unless that was random and has been played.
func (s *Snapshot) NextLevel() string {
	if s.Round == 0 {
		return ""
	}
	return s.Secrecy.Random
}

// seatedPlayers counts the players who have not left, and the bots among them.
func (s *Snapshot) seatedPlayers() (players, bots int) {
	for _, place := range s.Seats {
		if place.Index < 0 {
			continue
		}
		players++
		if s.Players[place.Index].Bot {
			bots++
		}
	}
	return players, bots
}

// A Place says where a seat is in a snapshot.
type Place struct {
	// Turn is as in [Hold]. Index is the seat's index in Players, or -1 for a watcher.
	Turn, Index int
}

// A Standing says how one player is doing.
type Standing struct {
	Seat int
	Name string
	Bot  bool
	// House is true for a bot that the room itself plays. It keeps a person's pace, and is ranked with them.
	House bool
	// Target is true for the target of a chase.
	Target bool
	// Away is true if the player has lost their connection, or has left after playing.
	Away   bool
	Status games.Status // empty until the player has been in a round
	Moves  int
	Time   time.Duration
	Rank   int // from 1 among the winners of a ranked race, and otherwise 0
	// Wins counts the rounds that the player has won in this room. It is 0 while the room is unranked.
	Wins int
	// Idle is true for a player whom their team is not waiting for.
	Idle bool `json:",omitzero"`
}

// IsProgram reports whether the player is someone's bot. Those are ranked apart from everyone else.
func (s Standing) IsProgram() bool { return s.Bot && !s.House }

// An Event is a chat message, or a message from the room such as "Ann joined."
type Event struct {
	// Seq numbers the room's events, from 1.
	Seq uint64
	// From names the speaker. It is empty for a message from the room.
	From, Text string
}

// Podium returns the first three winners of a finished race, who are also the first of Players.
// People and bots are ranked separately, so bots are on it only if no person has won.
func (s *Snapshot) Podium() []Standing {
	if s.Phase != Finished || s.Chase {
		return nil
	}
	count := 0
	for count < min(len(s.Players), 3) && s.Players[count].Rank > 0 && s.Players[count].IsProgram() == s.Players[0].IsProgram() {
		count++
	}
	return s.Players[:count]
}
