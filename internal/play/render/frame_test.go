package render_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
)

func frameOf(entry catalog.Entry, state games.State, outcome games.Outcome) render.Frame {
	return render.NewFrame(entry.Level.Kind(), entry.Name, state.View(games.ViewOptions{}), outcome, false)
}

// restored returns a level from its stored form, which is all that a saved room or another node has.
func restored(t *testing.T, library *catalog.Library, name string) catalog.Entry {
	t.Helper()
	entry, err := library.Find(name, "")
	if err == nil {
		entry, err = catalog.Default().Restore(entry.Name, entry.Stored())
	}
	if err != nil {
		t.Fatal(err)
	}
	return entry
}

func TestHazardsAreExactlyTheExitsThatKill(t *testing.T) {
	library, warnings := catalog.Shipped(catalog.Default()), 0
	for seed := range 200 {
		entry := restored(t, library, fmt.Sprintf("world:%dx%d:%d", 2+seed%7, 2+seed%11, seed))
		seen := map[games.Point]bool{}
		for queue := []games.State{entry.Level.Start()}; len(queue) > 0; queue = queue[1:] {
			view, deadly := queue[0].View(games.ViewOptions{}), []games.Direction{}
			if seen[view.Position] || view.Status != games.Playing {
				continue
			}
			seen[view.Position] = true
			for _, exit := range view.Exits {
				next, _ := queue[0].Step(games.Move(exit))
				queue = append(queue, next)
				if next.View(games.ViewOptions{}).Status == games.Lost {
					deadly = append(deadly, exit)
				}
			}
			warnings += len(deadly)
			for _, event := range []games.Event{games.Moved, games.Blocked} {
				if got := frameOf(entry, queue[0], games.Outcome{Event: event}).Hazards; got == nil || !slices.Equal(got, deadly) {
					t.Fatalf("%s at %v has hazards %#v, want %v", entry.Name, view.Position, got, deadly)
				}
			}
		}
	}
	if warnings < 200 {
		t.Errorf("only %d exits were deadly", warnings)
	}
}

func TestALevelThatGivesNoWarningsHasNoHazards(t *testing.T) {
	for _, entry := range catalog.Shipped(catalog.Default()).Levels() {
		state := entry.Level.Start()
		for _, action := range entry.Level.Solve() {
			if text, _ := json.Marshal(frameOf(entry, state, games.Outcome{})); strings.Contains(string(text), `"hazards"`) {
				t.Fatalf("%s has the frame %s", entry.Name, text)
			}
			state, _ = state.Step(action)
		}
	}
}
