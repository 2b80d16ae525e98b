package e2e

import (
	"strings"
	"testing"
)

func assertEqual[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func assertContains(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, each := range wanted {
		if !strings.Contains(text, each) {
			t.Errorf("%q should be in:\n%s", each, text)
		}
	}
}

// assertLacks checks that the text contains none of the unwanted strings.
func assertLacks(t testing.TB, text string, unwanted ...string) {
	t.Helper()
	for _, each := range unwanted {
		if strings.Contains(text, each) {
			t.Errorf("%q should not be in:\n%s", each, text)
		}
	}
}
