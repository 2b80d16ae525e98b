package manhunt

import (
	"encoding/json"

	"warren/games"
)

// MarshalJSON returns the level's canonical form: its four coordinates.
func (l *Level) MarshalJSON() ([]byte, error) { return json.Marshal(l.coordinates()) }

// UnmarshalJSON reads the canonical form into a zero Level.
func (l *Level) UnmarshalJSON(data []byte) error {
	var c [4]int
	if err := json.Unmarshal(data, &c); err != nil {
		return err
	}
	level, err := New(games.Point{Column: c[0], Row: c[1]}, games.Point{Column: c[2], Row: c[3]})
	if err == nil {
		*l = *level
	}
	return err
}
