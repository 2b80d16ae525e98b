package teachers

import (
	"context"
	"log/slog"
	"slices"
	"testing"
)

func TestAFailedReadDelaysOnlyThatTeachersNext(t *testing.T) {
	read := func(_ context.Context, teacherID string) ([]string, error) {
		if teacherID == "abel" {
			return nil, context.DeadlineExceeded
		}
		return []string{"8c"}, nil
	}
	answers := lastAnswers[string]{read: read, log: slog.New(slog.DiscardHandler), byTeacher: map[string]answer[string]{}}
	answers.get("abel")
	if got := answers.get("bell"); !slices.Equal(got, []string{"8c"}) {
		t.Errorf("bell reaches %q, want 8c", got)
	}
}
