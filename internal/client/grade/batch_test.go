package grade

import (
	"context"
	"io"
	"strings"
	"testing"

	"warren/internal/client/bot"
	"warren/internal/play/catalog"
	"warren/internal/play/grading"
	"warren/internal/play/render"
	"warren/internal/testkit/playtest"
)

func TestARefusedOrReplacedHandInDoesNotStopTheOthers(t *testing.T) {
	var out strings.Builder
	b := newBatch(&course{}, false, &progress{out: &out}, func(ctx context.Context, _ *course, id string, _ *share, _ func()) (string, error) {
		switch id {
		case "refused":
			return "", bot.Refusal("There is no such hand-in.")
		case "replaced":
			<-ctx.Done()
			return "", ctx.Err()
		}
		return "fine", nil
	})
	handIns := []grading.HandIn{{ID: "replaced", Player: "ada"}, {ID: "refused", Player: "alan"}, {ID: "new", Player: "grace"}, {ID: "old", Player: "edsger", Graded: true}}
	b.update(t.Context(), handIns)
	b.update(t.Context(), handIns[1:])
	marked, failed := b.wait()
	text := out.String()
	if marked != 1 || failed != 1 || strings.Count(text, "\n") != 2 ||
		!strings.Contains(text, "alan, version 0, is not marked: There is no such hand-in.") || !strings.Contains(text, "grace, version 0: fine") {
		t.Errorf("marked %d and failed %d, with:\n%s", marked, failed, text)
	}
}

func TestALevelThatDiffersFromTheServersIsRefused(t *testing.T) {
	work := grading.Work{Hidden: []grading.Level{{Name: "maze:7", Hash: "another"}}}
	if _, err := newCourse(t.Context(), catalog.Default(), render.DefaultStyles(), work); err == nil || !strings.Contains(err.Error(), "same release") {
		t.Errorf("got %v", err)
	}
}

func TestAProgramThatCannotBeStartedIsAnErrorAndNotAFailure(t *testing.T) {
	entry, err := catalog.Shipped(catalog.Default()).Find("maze:7", "")
	playtest.Check(t, err)
	c, err := newCourse(t.Context(), catalog.Default(), render.DefaultStyles(), grading.Work{Hidden: []grading.Level{{Name: entry.Name, Hash: entry.Hash}}})
	playtest.Check(t, err)
	game, err := c.play(t.Context(), c.levels[0], func(stderr io.Writer) bot.Launcher { return bot.Command([]string{"no-such-program"}, stderr) })
	if err == nil || game.Failure != "" {
		t.Errorf("got the error %v and the failure %q", err, game.Failure)
	}
}
