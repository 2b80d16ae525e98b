package styled

import (
	"encoding/json"
	"fmt"
	"slices"
)

// MarshalJSON gives the spans that a page can style.
func (l Line) MarshalJSON() ([]byte, error) { return json.Marshal(slices.Collect(l.Runs())) }

// MarshalJSON gives a span as a pair: its role's number, and its clean text.
func (s Span) MarshalJSON() ([]byte, error) {
	text, err := json.Marshal(Clean(s.Text))
	return fmt.Appendf(nil, "[%d,%s]", s.Role, text), err
}

// UnmarshalJSON reads what MarshalJSON gave.
func (s *Span) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&s.Role, &s.Text})
}
