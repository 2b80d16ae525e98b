package playtest

import (
	"os"
	"testing"
)

// Require takes the error of looking for a program. Without the program, the
// test is skipped, or in CI fails.
func Require(t testing.TB, absent error) {
	t.Helper()
	if absent != nil && os.Getenv("CI") != "true" {
		t.Skip(absent)
	}
	Check(t, absent)
}
