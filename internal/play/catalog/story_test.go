package catalog_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"warren/games"
	"warren/internal/play/catalog"
)

const porch = "# Porch\nIt is raining.\nnorth: Hall\n# Hall (victory)\nIt is dry.\n"

func TestAStoryIsKnownByItsEndingOrItsContents(t *testing.T) {
	library := open(t, write(t, t.TempDir(), files{
		"a.story": porch, "b.STORY.txt": porch, "c.txt": porch, "d": porch, "e.txt": porch + "1984\n",
	}))
	wantLevels(t, library, "a=1", "b=1", "c=1", "d=1", "e=1")
	if _, err := library.Find("A.story", games.World); err != nil {
		t.Error(err)
	}
}

func TestNotesLikeAStoryLeaveALevelAsItWas(t *testing.T) {
	library := open(t, write(t, t.TempDir(), files{"hunt.txt": hunt + "\n" + porch, "maze.txt": corridor(2) + "\n" + porch}))
	for name, want := range map[string]games.Kind{"hunt": games.Manhunt, "maze": games.Maze} {
		if _, err := library.Find(name, want); err != nil {
			t.Error(err)
		}
	}
}

func TestAWrongStoryIsRefusedAtOnce(t *testing.T) {
	library := open(t, write(t, t.TempDir(), files{"taken.txt": corridor(2)}))
	misspelt := strings.Replace(porch, "north: Hall", "north: Hal", 1)
	for _, c := range []struct{ name, text, want string }{
		{"a.story", misspelt, "did you mean Hall?"},
		{"a.txt", misspelt, "did you mean Hall?"},
		{"a.story.txt", "Once upon a time.", "the story has no places"},
		{"taken.story", porch, "is taken by taken.txt"},
	} {
		report := library.Vet(games.File{Name: c.name, Data: []byte(c.text)})
		if _, waits := library.Games().LevelOf(c.name); waits || report.Err == nil || !strings.Contains(report.Err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, report.Err, c.want)
		}
	}
}

// Taking and dropping undo each other. If every move can be undone with empty hands
// too, a living player can fetch any item again, and so can always win.
func TestNoShippedStoryCanTrapAPlayer(t *testing.T) {
	for name, places := range map[string]int{"zoo": 21, "vega": 27, "wellspring": 32} {
		t.Run(name, func(t *testing.T) {
			entry, err := catalog.Shipped(catalog.Default()).Find(name, games.World)
			must(t, err)
			visited := map[int]bool{}
			forEachSituation(entry.Level, func(state games.State, view games.View) {
				if !visited[view.Place] && len(view.Scenery) == 0 {
					t.Errorf("there is nothing to examine in %q", view.Message)
				}
				visited[view.Place] = true
				for _, d := range view.Exits {
					if !strings.Contains(view.Message, d.Name()) {
						t.Fatalf("the way %s is not named in %q", d.Name(), view.Message)
					}
					if !canReturn(state, d) {
						t.Fatalf("there is no way back after going %s from %q", d.Name(), view.Message)
					}
				}
			})
			if len(visited) != places {
				t.Errorf("a player can stand in %d places, want %d", len(visited), places)
			}
		})
	}
}

// forEachSituation visits each place with every set of useful items that can be brought there.
func forEachSituation(level games.Level, visit func(games.State, games.View)) {
	actions := slices.DeleteFunc(level.Solve(), games.Action.IsMove)
	for _, d := range games.Directions() {
		actions = append(actions, games.Move(d))
	}
	seen := map[string]bool{}
	for queue := []games.State{level.Start()}; len(queue) > 0; queue = queue[1:] {
		view := queue[0].View(games.ViewOptions{})
		key := fmt.Sprint(view.Place)
		for _, item := range view.Inventory.Carried {
			key += item.Letter
		}
		if seen[key] || view.Status != games.Playing {
			continue
		}
		seen[key] = true
		visit(queue[0], view)
		for _, action := range actions {
			if next, outcome := queue[0].Step(action); !outcome.Refused() {
				queue = append(queue, next)
			}
		}
	}
}

// canReturn reports whether a player who makes a move and drops everything can walk
// back, and then make the move again. It is true of a move that ends the game.
func canReturn(state games.State, d games.Direction) bool {
	from := state.View(games.ViewOptions{}).Place
	state, _ = state.Step(games.Move(d))
	view := state.View(games.ViewOptions{})
	if view.Status != games.Playing {
		return true
	}
	for _, item := range view.Inventory.Carried {
		state, _ = state.Step(games.Action{Verb: games.Drop, Item: item.Letter})
	}
	directions := games.Directions()
	back, _ := state.Step(games.Move(directions[(slices.Index(directions[:], d)+2)%len(directions)]))
	again, _ := back.Step(games.Move(d))
	return back.View(games.ViewOptions{}).Place == from && again.View(games.ViewOptions{}).Place == view.Place
}

func TestAStoryThatHoldsAMapOrNumbersIsNotSilentlyAnotherGame(t *testing.T) {
	library := open(t, t.TempDir())
	for _, text := range []string{porch + "\n+-----+\n|S   E|\n+-----+\n", porch + "\n3 4 7 2\n"} {
		if report := library.Vet(games.File{Name: "a.story", Data: []byte(text)}); report.Err != nil || report.Level.Kind() != games.World {
			t.Errorf("a.story is %+v", report)
		}
		report := library.Vet(games.File{Name: "a.txt", Data: []byte(text)})
		if report.Level.Kind() != games.World && !strings.Contains(fmt.Sprint(report.Warnings), "end its name with .story") {
			t.Errorf("a.txt is %+v", report)
		}
	}
}
