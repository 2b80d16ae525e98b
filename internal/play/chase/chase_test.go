package chase

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"warren/games"
)

// placed returns a chase whose searchers start in the north-west corner.
func placed(row, column int) *Game {
	g := New(rand.New(rand.NewPCG(1, 2)), 2)
	g.start, g.target = games.Point{}, games.Point{Row: row, Column: column}
	return g
}

func expect(t *testing.T, got games.Outcome, want games.Event) {
	t.Helper()
	if got.Event != want {
		t.Fatalf("got %+v, want %v", got, want)
	}
}

func TestTurnsAndRefusals(t *testing.T) {
	g := placed(0, 3)
	expect(t, g.MoveTarget(games.South), games.Invalid)
	expect(t, g.Search(1, games.North), games.Blocked)
	expect(t, g.Search(1, ""), games.Invalid)
	expect(t, g.Search(1, games.East), games.Moved)
	expect(t, g.Search(1, games.East), games.Moved)
	expect(t, g.Search(1, games.East), games.Invalid)
	g.EndSearches()
	expect(t, g.Search(2, games.East), games.Invalid)
	expect(t, g.MoveTarget(games.North), games.Blocked)
	expect(t, g.MoveTarget(games.West), games.Blocked)
	expect(t, g.MoveTarget(games.South), games.Moved)
	expect(t, g.MoveTarget(games.South), games.Invalid)
	expect(t, g.Search(1, games.East), games.Moved)
	if hint := g.SearcherView(1).Hint; hint != games.South {
		t.Errorf("hint %q, want south, where the target now is", hint)
	}
	expect(t, g.Search(1, games.South), games.Moved)
	if g.Status != games.Won || g.Finder != 1 || g.SearcherView(1).Moves != 4 || g.TargetView().Status != games.Lost {
		t.Errorf("want a find by 1 in 4 searches, got %+v", g)
	}
	expect(t, g.Search(2, games.East), games.Invalid)
}

func TestUnusedSearchesAreLost(t *testing.T) {
	g := placed(5, 5)
	for left := SearchLimit(2); left > 0; left -= searchesPerRound {
		if g.Status != games.Playing || g.SearchesLeft() != left {
			t.Fatalf("%v with %d left, want play with %d", g.Status, g.SearchesLeft(), left)
		}
		g.EndSearches()
		g.MoveTarget("")
	}
	if g.Status != games.Lost || g.TargetView().Status != games.Won || g.MaySearch(1) {
		t.Errorf("the target should have got away: %+v", g)
	}
}

func TestSearchersLearnOnlyTheHint(t *testing.T) {
	near, far := placed(1, 4), placed(8, 9)
	for g, d := range map[*Game]games.Direction{near: "", far: games.North} {
		g.Search(1, games.East)
		g.EndSearches()
		g.MoveTarget(d)
		g.Search(1, games.East)
	}
	if a, b := near.SearcherView(1), far.SearcherView(1); !reflect.DeepEqual(a, b) {
		t.Errorf("the target's place shows:\n%+v\n%+v", a, b)
	}
}

func TestNearestSearcherIsSteadyInATie(t *testing.T) {
	g := placed(5, 5)
	g.Search(1, games.East)
	g.Search(2, games.South)
	for range 100 {
		if message := g.TargetView().Message; !strings.Contains(message, "X 1, Y 0") {
			t.Fatal(message)
		}
	}
}
