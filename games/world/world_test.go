package world_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"warren/games"
	"warren/games/gametest"
	"warren/games/world"
)

// Both worlds have a death on the straight way from start to victory.
const (
	laterGrid = "4 3 5\n6 6 6\n0 6 0\n"
	firstGrid = "2 1 3\n6 6 6\n0 6 0\n"
	sevenText = "7\n\nzero\n\none\n\ntwo\n\nthree\n\nfour\n\nfive\n\nsix\n  and more\n"
)

func files(grid, text string) world.Files {
	return world.Files{
		Grid: games.File{Name: "a_grid.txt", Data: []byte(grid)},
		Text: games.File{Name: "a_text.txt", Data: []byte(text)},
	}
}

func parse(t testing.TB, grid, text string) *world.Level {
	t.Helper()
	level, _, err := world.Parse(files(grid, text))
	if err != nil {
		t.Fatalf("%.200q: %v", grid, err)
	}
	return level
}

func viewAfter(level games.Level, moves string) games.View {
	var actions []games.Action
	for _, d := range moves {
		actions = append(actions, games.Move(games.Direction(d)))
	}
	return games.Play(level, actions).View(games.ViewOptions{})
}

func openGrid(side int) string {
	grid := strings.Repeat(strings.Repeat("6 ", side)+"\n", side)
	return "4" + grid[1:len(grid)-3] + "5"
}

func TestConformance(t *testing.T) {
	for _, grid := range []string{laterGrid, firstGrid, "5 4", openGrid(30)} {
		gametest.Run(t, parse(t, grid, sevenText))
	}
}

func TestShortestWin(t *testing.T) {
	for grid, want := range map[string]int{
		laterGrid: 4, firstGrid: 4, "5 6 4 5": 1, "4 6 4 5": 3, openGrid(games.MaxSide): 398,
	} {
		if got := len(parse(t, grid, sevenText).Solve()); got != want {
			t.Errorf("%.40q: %d moves, want %d", grid, got, want)
		}
	}
}

func TestPlay(t *testing.T) {
	for _, test := range []struct {
		grid, moves string
		status      games.Status
		message     string
	}{
		{laterGrid, "", games.Playing, "one\n\nfour"},
		{laterGrid, "ss", games.Playing, "six\n  and more"},
		{laterGrid, "sn", games.Playing, "four"},
		{laterGrid, "e", games.Lost, "three\n\ntwo"},
		{laterGrid, "seen", games.Won, "five\n\ntwo"},
		{firstGrid, "", games.Playing, "two"},
		{firstGrid, "e", games.Lost, "one"},
		{firstGrid, "seen", games.Won, "three"},
	} {
		if v := viewAfter(parse(t, test.grid, sevenText), test.moves); v.Status != test.status || v.Message != test.message {
			t.Errorf("%+v: got %s and %q", test, v.Status, v.Message)
		}
	}
}

func TestBoardShowsOnlyVisitedPlaces(t *testing.T) {
	got := games.Rows(viewAfter(parse(t, laterGrid, sevenText), "se").Board)
	if want := []string{".??", ".P?", "???"}; !slices.Equal(got, want) {
		t.Errorf("board %q, want %q", got, want)
	}
}

func TestControlCharactersAreDropped(t *testing.T) {
	level := parse(t, firstGrid, strings.Replace(sevenText, "two", "a\x1b\a\u009b\t\x1b[1;32mcafé\x1b[0m", 1))
	if got := viewAfter(level, "").Message; got != "a café" {
		t.Errorf("message %q", got)
	}
}

func TestNotes(t *testing.T) {
	got := parse(t, "Cave\n"+laterGrid+"End", sevenText+"\nseven\n\neight").Notes()
	want := []string{
		"read in the later numbering (3 is death, 4 the start, 5 victory)",
		"victory: five",
		"first ignored line: a_grid.txt:1: Cave",
		"first ignored line: a_text.txt:18: seven",
	}
	if !slices.Equal(got, want) {
		t.Errorf("notes %q, want %q", got, want)
	}
}

func TestString(t *testing.T) {
	got := parse(t, "2 3\n0 1", "4\na\n\nb\n\nc\nC\n\nd").String()
	want := "2\t3\n0\t1\n\nDescription 0:\na\n\nDescription 1:\nb\n\nDescription 2:\nc\nC\n\nDescription 3:\nd\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkStepAndView(b *testing.B) {
	for _, side := range []int{5, games.MaxSide} {
		state := parse(b, openGrid(side), sevenText).Start()
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			for b.Loop() {
				next, _ := state.Step(games.Move(games.East))
				next.View(games.ViewOptions{})
			}
		})
	}
}
