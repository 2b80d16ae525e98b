package world

import (
	"encoding/json"
	"errors"
	"slices"

	"warren/games"
)

// stored is a world as results keep it. It must not depend on how files are
// parsed, and a new field must be left out where it is zero, or the same world
// would get a new hash.
type stored struct {
	Rows         int           `json:"rows"`
	Columns      int           `json:"columns"`
	Start        int           `json:"start"`
	Places       []storedPlace `json:"places"`
	Descriptions []string      `json:"descriptions"`
	Opening      string        `json:"opening,omitempty"`
	Closing      string        `json:"closing,omitempty"`
}

type storedPlace struct {
	Kind        kind   `json:"k,omitempty"`
	Description int    `json:"d"`
	Links       [4]int `json:"l"`
}

// MarshalJSON gives the level's canonical form.
func (l *Level) MarshalJSON() ([]byte, error) {
	s := stored{
		Rows: l.size.Rows, Columns: l.size.Columns, Start: l.start,
		Descriptions: l.descriptions, Opening: l.opening, Closing: l.closing,
	}
	for _, p := range l.places {
		s.Places = append(s.Places, storedPlace{p.kind, p.description, p.links})
	}
	return json.Marshal(s)
}

// UnmarshalJSON reads the canonical form into a zero Level.
func (l *Level) UnmarshalJSON(data []byte) error {
	var s stored
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if s.Start < 0 || s.Start >= len(s.Places) || slices.ContainsFunc(s.Places, func(p storedPlace) bool {
		return p.Description < 0 || p.Description >= len(s.Descriptions) ||
			slices.Min(p.Links[:]) < nowhere || slices.Max(p.Links[:]) >= len(s.Places)
	}) {
		return errors.New("the stored world is damaged")
	}
	*l = Level{
		size: games.Size{Rows: s.Rows, Columns: s.Columns}, start: s.Start,
		descriptions: s.Descriptions, opening: s.Opening, closing: s.Closing,
	}
	for _, p := range s.Places {
		l.places = append(l.places, place{kind: p.Kind, description: p.Description, links: p.Links})
	}
	l.solution = l.search()
	return nil
}
