package safe_test

import (
	"errors"
	"fmt"
	"testing"

	"warren/internal/text/safe"
)

func TestAsReturnsOnlyTheTextThatIsSafeToShow(t *testing.T) {
	refusal := safe.Errorf("There is no room %d.", 7)
	for _, c := range []struct {
		err  error
		want safe.Error
	}{
		{refusal, "There is no room 7."},
		{fmt.Errorf("reading rooms.db: %w", refusal), "There is no room 7."},
		{errors.Join(errors.New("disk full"), refusal), "There is no room 7."},
		{errors.New(refusal.Error()), ""},
		{nil, ""},
	} {
		if got, ok := safe.As(c.err); got != c.want || ok != (c.want != "") {
			t.Errorf("As(%v) = %q, %t, want %q", c.err, got, ok, c.want)
		}
	}
}
