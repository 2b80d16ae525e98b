package audit_test

import (
	"errors"
	"log/slog"
	"strings"
	"testing"

	"warren/internal/app/audit"
)

func TestEachCommandIsOneLineThatSaysWhetherItWasDone(t *testing.T) {
	for _, test := range []struct {
		arguments string
		err       error
		want      string
	}{
		{"Ann", nil, `arguments=Ann done=true`},
		{"Bo", errors.New("Bo is not connected"), `arguments=Bo done=false`},
		{"two\nlines", nil, `arguments="two\nlines" done=true`},
	} {
		var log strings.Builder
		audit.New(slog.New(slog.NewTextHandler(&log, nil))).Record("staff", "kick", test.arguments, test.err)
		_, got, _ := strings.Cut(log.String(), " ") // leaves out the time
		if want := `level=INFO msg="teacher's action" teacher=staff command=kick ` + test.want + "\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
