package styled

import (
	"encoding/json"
	"fmt"
	"slices"
)

// MarshalJSON encodes the line as an array of its [Line.Runs] and then its marks, for a
// browser to style.
func (l Line) MarshalJSON() ([]byte, error) {
	return json.Marshal(l.appendMarks(slices.Collect(l.Runs())))
}

// MarshalJSON encodes the span as a pair: the number of its role, and its text
// after [Clean].
func (s Span) MarshalJSON() ([]byte, error) {
	text, err := json.Marshal(Clean(s.Text))
	return fmt.Appendf(nil, "[%d,%s]", s.Role, text), err
}

// UnmarshalJSON decodes the pair that MarshalJSON writes.
func (s *Span) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&s.Role, &s.Text})
}
