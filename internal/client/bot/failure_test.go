package bot

import (
	"testing"

	"warren/internal/play/grading"
)

func TestABrokenLimitExplainsAGame(t *testing.T) {
	crash := fail(grading.Crashed, "it crashed")
	for _, c := range []struct {
		played      error
		limit, want grading.Failure
	}{
		{nil, "", ""},
		{crash, "", grading.Crashed},
		{crash, grading.TooSlow, grading.TooSlow},
		{nil, grading.TooMuchMemory, grading.TooMuchMemory},
		{nil, grading.TooSlow, ""},
		{nil, grading.TooMuchOutput, ""},
	} {
		if got := kindOf(Exit{Limit: c.limit}.explain(c.played)); got != c.want {
			t.Errorf("after %v and the limit %q, the failure is %q, want %q", c.played, c.limit, got, c.want)
		}
	}
}
