package team

import (
	"slices"
	"strings"
	"testing"

	"warren/games"
	"warren/games/maze"
	"warren/mazes"
)

const ann, bob = 1, 2

func shipped(name string) games.Level {
	for _, entry := range mazes.Shipped().Levels() {
		if entry.Name == name {
			return entry.Level
		}
	}
	panic("no shipped " + name)
}

type table struct {
	*testing.T
	*Game
}

func annAndBobIn(t *testing.T, level games.Level) table {
	g := table{t, New(level)}
	g.Names = map[int]string{ann: "Ann", bob: "Bob"}
	g.do(ann, "join")
	g.do(bob, "join")
	return g
}

// do plays actions that are given by their codes, and returns the last deed.
func (t table) do(number int, codes string) (deed Deed) {
	t.Helper()
	for code := range strings.FieldsSeq(codes) {
		if deed = t.Step(number, decode(code), 0); deed.Refused() {
			t.Fatalf("%s was refused: %s", code, deed.Message)
		}
	}
	return deed
}

func (t table) has(text, want string) {
	t.Helper()
	if !strings.Contains(text, want) || (want == "" && text != "") {
		t.Errorf("got %q, want %q", text, want)
	}
}

func (t table) refused(number int, code, why string) {
	t.Helper()
	deed := t.Step(number, decode(code), 0)
	if t.has(deed.Message, why); !deed.Refused() {
		t.Errorf("%s was accepted", code)
	}
}

func TestPlayersSeeEachOtherAndShareOneCopyOfEachItem(t *testing.T) {
	g := annAndBobIn(t, shipped("lighthouse"))
	g.has(g.Witness(bob, g.do(ann, "e")), "Ann leaves to the east.")
	g.has(g.Witness(bob, g.do(ann, "+o")), "")
	g.refused(ann, "=o>2", "Bob is not here.")
	g.has(g.Witness(ann, g.do(bob, "e")), "Bob arrives.")
	view, _ := g.View(bob)
	g.has(view.Message, "Ann (with o) is here.")
	g.refused(bob, "+o", "no such item here")
	g.refused(bob, "=o>1", "not carrying")
	g.has(g.Witness(bob, g.do(ann, "=o>2")), "Ann gives you the can of lamp oil (o).")
	g.do(ann, "rest")
	g.refused(bob, "=o>1", "Ann is idle")
}

func TestAnObstacleStaysOpenAndTheTeamWinsWithItsLastPlayer(t *testing.T) {
	g := annAndBobIn(t, shipped("lighthouse"))
	g.do(bob, "n")
	g.refused(bob, "n", "The iron door is locked.")
	g.has(g.Headline(g.do(ann, "e +o n e +k w w n")), "Ann has opened a way")
	g.has(g.do(bob, "n").Message, "")
	g.do(ann, "n n")
	g.refused(ann, "leave", "You have arrived.")
	if g.Won() {
		t.Error("the team has won without Bob")
	}
	g.has(g.Headline(g.do(bob, "n e")), "Bob died, and starts again.")
	if g.do(bob, "n n n n"); !g.Won() || g.Points() != 7 {
		t.Errorf("won is %v, with %d points", g.Won(), g.Points())
	}
	g.has(strings.Join(g.Credits(), " "), "Ann found 2 items, opened 2 ways and arrived. Bob died once and arrived.")
}

func TestATeamInWhichNobodyHasArrivedHasNotWon(t *testing.T) {
	g := annAndBobIn(t, shipped("lighthouse"))
	g.do(ann, "rest")
	if g.do(bob, "leave"); g.Won() {
		t.Error("the team has won")
	}
}

func TestInAMazeAllSeeWhatOneHasSeenAndNoMore(t *testing.T) {
	level, _, err := maze.Parse(games.File{Name: "m.txt", Data: []byte("3 8\nXXXXXXXX\nXS    EX\nXXXXXXXX\n")})
	if err != nil {
		t.Fatal(err)
	}
	g := annAndBobIn(t, level)
	before, _ := g.View(bob)
	g.do(ann, "e e")
	after, _ := g.View(bob)
	g.has(games.Rows(before.Board)[1], "XP ?????")
	g.has(games.Rows(after.Board)[1], "XP.a ???")
	g.has(games.Rows(g.Map())[1], "X... ???")
	g.do(ann, "e e e")
	after, _ = g.View(bob)
	g.has(games.Rows(after.Board)[1], "XP....EX")
}

func TestAReplayShowsTheSameMomentsInAnyOrder(t *testing.T) {
	level := shipped("maze1")
	g := annAndBobIn(t, level)
	for _, action := range level.Solve()[:3] {
		for range cacheEvery / 2 {
			g.do(bob, string(level.Solve()[0].Direction)+" restart")
		}
		g.Step(ann, action, 0)
	}
	var inOrder []string
	picture := func(view games.View) string { return strings.Join(games.Rows(view.Board), "\n") + view.Message }
	for view := range NewReplay(level, g.Journal(), g.Names).Views {
		inOrder = append(inOrder, picture(view))
	}
	replay := NewReplay(level, g.Journal(), g.Names)
	if replay.Len() != g.Steps() || len(inOrder) != g.Steps()+1 {
		t.Fatalf("%d steps have a replay of %d, with %d views", g.Steps(), replay.Len(), len(inOrder))
	}
	for n, want := range slices.Backward(inOrder) {
		g.has(picture(replay.View(n)), want)
	}
}

func TestADamagedJournalIsRefused(t *testing.T) {
	for _, journal := range []string{"1,n,0 ", "1,join,0 1,fly,0 ", "0,join,0 ", "junk"} {
		if New(shipped("lighthouse")).Follow(Journal(journal), nil) == nil {
			t.Errorf("%q was played", journal)
		}
	}
}
