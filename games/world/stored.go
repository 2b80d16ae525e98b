package world

import (
	"encoding/json"
	"errors"
	"slices"

	"warren/games"
)

// stored is the form in which a world is saved with a result. It must not depend on
// how files are parsed. A new field must be omitted when it is zero, or existing
// worlds would get new hashes.
type stored struct {
	Rows         int           `json:"rows"`
	Columns      int           `json:"columns"`
	Start        int           `json:"start"`
	Places       []storedPlace `json:"places"`
	Descriptions []string      `json:"descriptions"`
	Opening      string        `json:"opening,omitempty"`
	Closing      string        `json:"closing,omitempty"`
	Items        []item        `json:"items,omitempty"`
	Title        string        `json:"title,omitempty"`
}

type storedPlace struct {
	Kind        kind      `json:"k,omitempty"`
	Description int       `json:"d"`
	Links       [4]int    `json:"l"`
	Obstacle    *obstacle `json:"o,omitempty"`
	Scenery     []scenery `json:"s,omitempty"`
}

// MarshalJSON returns the level's canonical form.
func (l *Level) MarshalJSON() ([]byte, error) {
	s := stored{
		Rows: l.size.Rows, Columns: l.size.Columns, Start: l.start,
		Descriptions: l.descriptions, Opening: l.opening, Closing: l.closing, Items: l.items, Title: l.title,
	}
	for _, p := range l.places {
		s.Places = append(s.Places, storedPlace{p.kind, p.description, p.links, p.obstacle, p.scenery})
	}
	return json.Marshal(s)
}

// UnmarshalJSON reads the canonical form into a zero Level.
func (l *Level) UnmarshalJSON(data []byte) error {
	var s stored
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if !s.isValid() {
		return errors.New("the stored world is damaged")
	}
	*l = Level{
		size: games.Size{Rows: s.Rows, Columns: s.Columns}, start: s.Start,
		descriptions: s.Descriptions, opening: s.Opening, closing: s.Closing, items: s.Items, title: s.Title,
	}
	for _, p := range s.Places {
		l.places = append(l.places, place{kind: p.Kind, description: p.Description, links: p.Links, obstacle: p.Obstacle, scenery: p.Scenery})
	}
	var err error
	l.solution, err = l.search()
	return err
}

// isValid reports whether every place number, description number and letter is in range.
func (s stored) isValid() bool {
	isPlace := func(n int) bool { return n >= 0 && n < len(s.Places) }
	isText := func(n int) bool { return n >= 0 && n < len(s.Descriptions) }
	for _, p := range s.Places {
		if !isText(p.Description) || slices.Min(p.Links[:]) < nowhere || slices.Max(p.Links[:]) >= len(s.Places) {
			return false
		}
		if o := p.Obstacle; o != nil && (!isLetter(o.Key) || !isText(o.Refusal) || !isText(o.Passage)) {
			return false
		}
	}
	return isPlace(s.Start) && len(s.Places) <= maxNodes &&
		!slices.ContainsFunc(s.Items, func(it item) bool { return !isLetter(it.Letter) || !isPlace(it.Place) })
}
