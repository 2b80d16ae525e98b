package attempt_test

import (
	"slices"
	"testing"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
)

// anythingGoes is a toy game that accepts every action, and counts it as a move.
type anythingGoes struct {
	games.Level
	moves int
}

func (g anythingGoes) Start() games.State { return g }

func (g anythingGoes) Step(games.Action) (games.State, games.Outcome) {
	g.moves++
	return g, games.Outcome{Event: games.Moved}
}

func (g anythingGoes) View(games.ViewOptions) games.View {
	return games.View{Status: games.Playing, Moves: g.moves}
}

func TestStepRefusesWhatTheJournalCannotRecord(t *testing.T) {
	for _, action := range []games.Action{
		{}, {Direction: games.North}, {Verb: games.Drop + 1, Direction: games.North}, games.Move("up"),
		{Verb: games.Take}, {Verb: games.Drop, Item: "a n"},
	} {
		game := attempt.New(catalog.Entry{Level: anythingGoes{}}, attempt.Terms{})
		outcome := game.Step(action, time.Second)
		if record := game.Record(); !outcome.Refused() || record.Moves != 0 || record.Elapsed != 0 || len(record.Journal) > 0 {
			t.Errorf("%+v has the outcome %+v and the record %+v", action, outcome, record)
		}
	}
}

func TestAJournalIsReadBackAsItWasPlayed(t *testing.T) {
	steps := []attempt.Step{
		{Action: games.Move(games.North), At: 0},
		{Action: games.Action{Verb: games.Take, Item: "k"}, At: 1200 * time.Millisecond},
		{Action: games.Move(games.East), At: 1290 * time.Millisecond},
		{Action: games.Action{Verb: games.Drop, Item: "k"}, At: 2 * time.Second},
		{Action: games.Move(games.South), At: 2 * time.Second},
		{Action: games.Move(games.West), At: 3 * time.Second},
	}
	game := attempt.New(catalog.Entry{Level: anythingGoes{}}, attempt.Terms{})
	for _, step := range steps {
		game.Step(step.Action, step.At)
	}
	const stored = "n0 +k,1200 e90 -k,710 s0 w1000 " // databases hold this format
	if got := string(game.Record().Journal); got != stored {
		t.Errorf("the journal is %q, want %q", got, stored)
	}
	journal, err := attempt.ParseJournal([]byte(stored))
	if got := slices.Collect(journal.Steps()); err != nil || !slices.Equal(got, steps) {
		t.Errorf("read %v with error %v, want %v", got, err, steps)
	}
}

func TestParseJournalAcceptsNoActionsAndADamagedTime(t *testing.T) {
	for stored, want := range map[string]int{"": 0, "n1x e": 2} {
		journal, err := attempt.ParseJournal([]byte(stored))
		if got := slices.Collect(journal.Steps()); err != nil || len(got) != want {
			t.Errorf("%q is read as %v with error %v", stored, got, err)
		}
	}
}

func TestAnUnknownActionIsNeverReadAsAMove(t *testing.T) {
	for _, entry := range []string{"x5", "N5", "swim5", "5", "n,5", "*k,5", "+k5", "+,5", ","} {
		stored := []byte("n1 " + entry + " e1 ")
		if _, err := attempt.ParseJournal(stored); err == nil {
			t.Errorf("%q is accepted", entry)
		}
		if got := slices.Collect(attempt.Journal(stored).Steps())[1].Action; got != (games.Action{}) {
			t.Errorf("%q is read as %+v", entry, got)
		}
	}
}
