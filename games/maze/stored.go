package maze

import (
	"encoding/json"
	"errors"
	"strings"

	"warren/games"
)

// stored is the form in which a maze is saved with a result. A maze's hash comes from
// it, so a new field must be left out when it is zero. It must not depend on how files
// are parsed.
type stored struct {
	Rows    int    `json:"rows"`
	Columns int    `json:"columns"`
	Start   int    `json:"start"`
	Cells   string `json:"cells"`

	ThinWalls bool `json:"thin_walls,omitzero"`
}

// MarshalJSON returns the level's canonical form.
func (l *Level) MarshalJSON() ([]byte, error) {
	var cells strings.Builder
	for _, cell := range l.cells {
		cells.WriteByte(byte(cell))
	}
	return json.Marshal(stored{l.size.Rows, l.size.Columns, l.size.Index(l.start), cells.String(), l.thinWalls})
}

// UnmarshalJSON reads the canonical form into a zero Level.
func (l *Level) UnmarshalJSON(data []byte) error {
	var s stored
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if s.Columns < 1 || len(s.Cells) != s.Rows*s.Columns || s.Start < 0 || s.Start >= len(s.Cells) {
		return errors.New("the stored maze is damaged")
	}
	l.size = games.Size{Rows: s.Rows, Columns: s.Columns}
	l.start = games.Point{Row: s.Start / s.Columns, Column: s.Start % s.Columns}
	l.cells = []games.Cell(s.Cells)
	l.thinWalls = s.ThinWalls
	l.solution = l.findSolution()
	return nil
}
