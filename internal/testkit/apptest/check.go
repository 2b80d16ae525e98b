package apptest

import (
	"reflect"
	"strings"
	"testing"

	"warren/internal/text/safe"
)

// Check fails the test at once if err is not nil.
func Check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Must is [Check] for a call that also returns a value. The test is passed separately,
// because Go allows no other argument beside a call that has two results:
//
//	class := apptest.Must(s.School.Class(ctx, actor, "7b"))(t)
func Must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		Check(tb, err)
		return value
	}
}

// Refused fails the test unless err is safe to show a player, and contains some text.
func Refused(tb testing.TB, err error, text string) {
	tb.Helper()
	if message, isSafe := safe.As(err); !isSafe || !strings.Contains(message.Error(), text) {
		tb.Errorf("got the error %#v, want a refusal with %q", err, text)
	}
}

// Equal fails the test unless got and want are deeply equal. An empty slice or map equals nil.
func Equal[T any](tb testing.TB, what string, got, want T) {
	tb.Helper()
	isEmpty := func(value T) bool {
		v := reflect.ValueOf(value)
		return (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
	}
	if bothEmpty := isEmpty(got) && isEmpty(want); !bothEmpty && !reflect.DeepEqual(got, want) {
		tb.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// Contains fails the test unless text contains part.
func Contains(tb testing.TB, what, text, part string) {
	tb.Helper()
	if !strings.Contains(text, part) {
		tb.Errorf("%s: got %q, want it to contain %q", what, text, part)
	}
}
