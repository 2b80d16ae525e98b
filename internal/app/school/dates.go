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
	text = strings.Replace(strings.ToUpper(strings.Trim(text, `"' `)), "T", " ", 1)
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return time.Date(day.Year(), day.Month(), day.Day(), 23, 59, 59, int(999*time.Millisecond), zone), nil
	}
	for _, layout := range []string{minuteLayout, time.DateTime} {
		if due, err := time.ParseInLocation(layout, text, zone); err == nil {
			return due, nil
		}
	}
	return time.Time{}, errDate
}

// FormatTime formats a time to the minute. It returns "" for the zero time.
func FormatTime(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(minuteLayout)
}
