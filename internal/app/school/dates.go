package school

import (
	"strings"
	"time"

	"warren/internal/text/safe"
)

const (
	minuteLayout = "2006-01-02 15:04"
	errDate      = safe.Error("Give a date as 2026-03-01, or with a time as 2026-03-01 15:30.")
)

// ParseDue reads a due date in a time zone. A date alone means the end of that day.
func ParseDue(text string, zone *time.Location) (time.Time, error) {
	t, dayOnly, err := parseDate(text, zone)
	if dayOnly {
		t = time.Date(t.Year(), t.Month(), t.Day(), 23, 59, 59, int(999*time.Millisecond), zone)
	}
	return t, err
}

// parseOpening reads an opening date, or the word "now". A date alone means the start of that day.
func parseOpening(text string, zone *time.Location) (time.Time, error) {
	if strings.EqualFold(text, "now") {
		return storedNow(), nil
	}
	t, dayOnly, err := parseDate(text, zone)
	if dayOnly {
		t = time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, zone)
	}
	return t, err
}

// storedNow returns the time as exactly as the store keeps it.
func storedNow() time.Time { return time.UnixMilli(time.Now().UnixMilli()) }

// parseDate reads a date with or without a time. If dayOnly is true, only the result's date has a meaning.
func parseDate(text string, zone *time.Location) (t time.Time, dayOnly bool, err error) {
	text = strings.Replace(strings.ToUpper(strings.Trim(text, `"' `)), "T", " ", 1)
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return day, true, nil
	}
	for _, layout := range []string{minuteLayout, time.DateTime} {
		if t, err := time.ParseInLocation(layout, text, zone); err == nil {
			return t, false, nil
		}
	}
	return time.Time{}, false, errDate
}

// FormatTime formats a time to the minute. It returns "" for the zero time.
func FormatTime(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(minuteLayout)
}
