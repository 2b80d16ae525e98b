package grading

import "time"

// Work is what a grader needs to mark an assignment.
type Work struct {
	// Terms changes whenever the levels or the fog do. A report on other terms is refused.
	Terms string `json:"terms"`
	Fog   bool   `json:"fog"`
	// Hidden levels are scored. Practice levels are not, and the student sees all about them.
	Hidden   []Level  `json:"hidden"`
	Practice []Level  `json:"practice"`
	HandIns  []HandIn `json:"hand_ins"`
}

// A Level is a generated level.
type Level struct {
	// Name holds the seed, as in maze:21x21:7. A program must never see a hidden level's name.
	Name string `json:"name"`
	// Hash lets a grader check that it has generated the same level as the server.
	Hash string `json:"hash"`
	// MaxMoves is the most lines that a program may print in a game on this level.
	MaxMoves int `json:"max_moves"`
}

// A HandIn is one version of a student's program that needs a mark, or has one.
type HandIn struct {
	ID      string    `json:"id"`
	Player  string    `json:"player"`
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	// Counts is true for the one version of each student's that their mark rests on.
	Counts bool `json:"counts"`
	Graded bool `json:"graded"`
}

// A Report says what one program did.
type Report struct {
	Terms       string `json:"terms"`
	Built       bool   `json:"built"`
	BuildOutput string `json:"build_output"`
	// Hidden and Practice have a game for each of the work's levels, in the same order.
	// They are empty if the program was not built.
	Hidden   []Game `json:"hidden"`
	Practice []Game `json:"practice"`
}

// MaxOutput is the most that a report holds of a build's output, or of a game's, in bytes.
const MaxOutput = 16 << 10

// MaxReport is the most bytes that a server reads of a report in JSON. It allows for the largest
// assignment, with every output full of characters that must be escaped.
const MaxReport = 32 << 20

// A Game is one run of a program on one level.
type Game struct {
	// Lines holds the lines that the program printed and the game played, such as "n" or "take a".
	Lines []string `json:"lines"`
	// Failure is empty if the program played until the game was won or lost.
	Failure Failure `json:"failure,omitzero"`
	// Problem explains the failure, and Output is the program's standard error. The program
	// chooses their text, so it could use them to give a hidden level away.
	Problem string  `json:"problem,omitzero"`
	Output  string  `json:"output,omitzero"`
	Seconds float64 `json:"seconds"`
}

// A Failure is the kind of reason for which a program did not finish a game.
type Failure string

// The kinds of failure.
const (
	Crashed          Failure = "crashed"
	EndedEarly       Failure = "ended early"
	NotAMove         Failure = "not a move"
	TooManyMoves     Failure = "too many moves"
	TooSlow          Failure = "too slow"
	TooMuchMemory    Failure = "too much memory"
	TooManyProcesses Failure = "too many processes"
	TooMuchDisk      Failure = "too much disk"
	TooMuchOutput    Failure = "too much output"
)

// IsKnown reports whether a failure is one of the kinds above, or is empty.
func (f Failure) IsKnown() bool {
	switch f {
	case "", Crashed, EndedEarly, NotAMove, TooManyMoves, TooSlow, TooMuchMemory, TooManyProcesses, TooMuchDisk, TooMuchOutput:
		return true
	}
	return false
}

// A Receipt is the server's answer to a report.
type Receipt struct {
	Won    int     `json:"won"`
	Points float64 `json:"points"`
	OutOf  float64 `json:"out_of"`
}
