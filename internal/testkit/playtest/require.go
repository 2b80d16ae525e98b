package playtest

import (
	"os"
	"testing"
)

// Require takes the error from looking for a program. If the program is missing, Require skips the test, or
// fails it when CI is true.
func Require(t testing.TB, lookupErr error) {
	t.Helper()
	if lookupErr != nil && os.Getenv("CI") != "true" {
		t.Skip(lookupErr)
	}
	Check(t, lookupErr)
}
