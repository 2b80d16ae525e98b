package grade

import (
	"context"
	"strings"
	"testing"

	"warren/internal/client/bot"
	"warren/internal/play/grading"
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
