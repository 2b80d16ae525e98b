package school

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"warren/games"
	"warren/games/maze"
	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/testkit/storetest"
	"warren/mazes"
)

func TestParseDue(t *testing.T) {
	zone := time.FixedZone("", 2*60*60)
	for text, want := range map[string]string{
		"2026-03-01":         "2026-03-01T21:59:59.999Z",
		"2026-03-01t15:30":   "2026-03-01T13:30:00Z",
		`"2026-03-01 9:05"`:  "2026-03-01T07:05:00Z",
		"2026-02-30":         "",
		"01/03/2026":         "",
		"2026-03-01 3:30pm":  "",
		"2026-03-01T15:30+1": "",
	} {
		got := ""
		if due, err := ParseDue(text, zone); err == nil {
			got = due.UTC().Format(time.RFC3339Nano)
		}
		if got != want {
			t.Errorf("%s is %q, want %q", text, got, want)
		}
	}
}

func TestAMarkFollowsFromTheStoredGames(t *testing.T) {
	level := mazes.Shipped().Levels()[0]
	play := func(status games.Status, moves int, at int64) store.Game {
		game := store.Game{Record: attempt.New(level, attempt.Terms{Mode: attempt.Solo}).Record(), Updated: time.Unix(at, 0)}
		game.Status, game.Moves = status, moves
		return game
	}
	win := func(moves int, at int64) store.Game { return play(games.Won, moves, at) }
	raced, asGuest, unranked, byBot := win(5, 2), win(5, 2), win(5, 2), win(5, 2)
	raced.Mode, asGuest.AsGuest, unranked.Unranked, byBot.Bot = attempt.Race, true, true, true

	s := &Service{store: storetest.New(t).Open(t)}
	for name, c := range map[string]struct {
		terms  store.Assignment
		games  []store.Game
		status Status
		best   int
	}{
		"no game":            {status: NotStarted},
		"given up":           {games: []store.Game{play(attempt.Left, 2, 1)}, status: Tried},
		"on the stroke":      {games: []store.Game{win(9, 100)}, status: Done, best: 9},
		"bettered later":     {games: []store.Game{win(9, 1), win(7, 101)}, status: Done, best: 7},
		"too many moves":     {store.Assignment{MaxMoves: 8}, []store.Game{win(9, 1)}, Tried, 9},
		"few enough, late":   {store.Assignment{MaxMoves: 8}, []store.Game{win(9, 1), win(8, 101)}, Late, 8},
		"a race":             {games: []store.Game{raced}, status: Done, best: 5},
		"none that count":    {games: []store.Game{asGuest, unranked, byBot}, status: NotStarted},
		"fresh, too few":     {store.Assignment{Fresh: 2}, []store.Game{win(4, 1)}, Tried, 4},
		"fresh, and further": {store.Assignment{Fresh: 2}, []store.Game{win(4, 1), win(6, 2), win(1, 101)}, Done, 10},
	} {
		// Each case has a player of its own, whose ID is the name of the case.
		err := s.store.AddPlayer(t.Context(), name, store.Name{Text: name, UpperKey: name, LowerKey: name}, "", "")
		for i, game := range c.games {
			game.ID, game.PlayerID = fmt.Sprint(name, i), name
			err = errors.Join(err, s.store.Save(t.Context(), game))
		}
		if err != nil {
			t.Fatal(err)
		}
		c.terms.Name, c.terms.Due = level.Name, time.Unix(100, 0)
		if mark, err := s.mark(t.Context(), c.terms, name); err != nil || mark.Status != c.status || mark.Best != c.best {
			t.Errorf("%s: %s with %d, error %v, want %s with %d", name, mark.Status, mark.Best, err, c.status, c.best)
		}
	}
}

func TestHeatCountsEachPlayerOnceAndAllowsEveryShortestWay(t *testing.T) {
	level, _, err := maze.Parse(games.File{Name: "ring.txt", Data: []byte("XXXXXXX\nXS    X\nX X XXX\nX   XXX\nXXXEXXX\n")})
	if err != nil {
		t.Fatal(err)
	}
	entry := mazes.NewEntry("ring", level)
	heat := newMistakeCounter(entry)
	for _, player := range [][]string{{"eesss"}, {"ssees"}, {"eeeewwsss", "eee"}, {"eee"}, {"sn"}} {
		var records []attempt.Record
		for _, moves := range player {
			game := attempt.New(entry, attempt.Terms{})
			for _, move := range moves {
				game.Step(games.Move(games.Direction(move)), 0)
			}
			records = append(records, game.Record())
		}
		heat.addStudent(records)
	}
	want := []Spot{{Place{Point: games.Point{Row: 1, Column: 3}}, 2, 0}, {Place{Point: games.Point{Row: 2, Column: 1}}, 1, 0}}
	if got := heat.worstFirst(); !slices.Equal(got, want) {
		t.Errorf("the spots are %v, want %v", got, want)
	}
}

// The solver's win is never wrong, and a walk that loses is counted where it ends.
func TestHeatOnTheShippedLevels(t *testing.T) {
	library := mazes.Shipped()
	dice, losses := rand.New(rand.NewPCG(1, 2)), 0
	for _, entry := range library.Levels() {
		heat, win, walk := newMistakeCounter(entry), attempt.New(entry, attempt.Terms{}), attempt.New(entry, attempt.Terms{})
		for _, action := range entry.Level.Solve() {
			win.Step(action, 0)
		}
		if heat.addStudent([]attempt.Record{win.Record()}); len(heat.worstFirst()) > 0 {
			t.Errorf("%s: the solver went wrong at %v", entry.Name, heat.worstFirst())
		}
		for range 500 {
			walk.Step(games.Move(games.Directions()[dice.IntN(4)]), 0)
		}
		if end := walk.View(); end.Status == games.Lost {
			losses++
			heat.addStudent([]attempt.Record{walk.Record()})
			if !slices.ContainsFunc(heat.worstFirst(), func(s Spot) bool { return s.Deaths == 1 && s.Place == Place{end.Position, end.Place} }) {
				t.Errorf("%s: the loss is not among %v", entry.Name, heat.worstFirst())
			}
		}
	}
	if losses == 0 {
		t.Error("no walk lost")
	}
}
