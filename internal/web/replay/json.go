package replay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"warren/games"
	"warren/internal/app/records"
	"warren/internal/play/render"
	"warren/internal/text/picture"
	"warren/internal/text/styled"
)

// A header begins a replay. It holds the first board, and each frame then holds only what
// its step changed, so a long game on a large board stays small.
type header struct {
	Player string       `json:"player"`
	Level  string       `json:"level"`
	Game   games.Kind   `json:"game"`
	Status games.Status `json:"status"`
	Board  []string     `json:"board"`
	Bot    bool         `json:"bot,omitzero"`
	// Seamless and Axes are as in [render.Style], and ThinWalls is as in [games.View].
	Seamless  bool `json:"seamless,omitzero"`
	Axes      bool `json:"axes,omitzero"`
	ThinWalls bool `json:"thinWalls,omitzero"`
}

type frame struct {
	Millis int64 `json:"ms"`
	Moves  int   `json:"moves"`
	Points *int  `json:"points,omitzero"`
	// Text holds indices into Texts: first the description, and then any items that lie there.
	Text []int `json:"text"`
	// Cells lists the cells that changed, each as a row, a column and a character code.
	Cells [][3]int `json:"cells,omitzero"`
	// In a team's game, Figures lists the players who have come or moved, and Gone the seats of those who have left.
	Figures []picture.Figure `json:"figures,omitzero"`
	Gone    []int            `json:"gone,omitzero"`
}

// A jsonWriter is a [records.Viewer] that writes a replay as one JSON object. The object has
// the fields of a header, then "frames", and then "texts", which holds each distinct text
// once for the frames to refer to by index.
type jsonWriter struct {
	out    io.Writer
	header header
	buffer bytes.Buffer
	// started is true once anything has been sent.
	started bool

	previous *games.View
	figures  []picture.Figure
	texts    []string
	indices  map[string]int // of the texts, before they were cleaned
}

func newJSONWriter(out io.Writer, game records.Replay, style render.Style) *jsonWriter {
	return &jsonWriter{out: out, indices: map[string]int{}, header: header{
		Player: game.PlayerName, Level: styled.Clean(game.Entry.Name), Game: game.Entry.Level.Kind(),
		Status: game.Status, Bot: game.Bot, Seamless: style.Seamless, Axes: style.Axes,
	}}
}

func (w *jsonWriter) Frame(view games.View, at time.Duration) (cost int) {
	next := frame{Millis: at.Milliseconds(), Moves: view.Moves, Text: []int{w.indexOf(view.Message)}}
	if view.Inventory != nil {
		next.Points = &view.Inventory.Points
		for _, item := range view.Inventory.Here {
			next.Text = append(next.Text, w.indexOf(item.Text))
		}
	}
	if team, isTeam := view.Board.(render.SharedBoard); isTeam {
		_, figures := team.Apart()
		next.Figures, next.Gone = changedFigures(w.figures, figures)
		w.figures = figures
	}
	if w.previous == nil {
		w.writeHeader(view)
	} else {
		next.Cells = changedCells(*w.previous, view)
		w.buffer.WriteByte(',')
	}
	w.buffer.Write(marshal(next))
	w.previous = &view
	return 1
}

// writeHeader leaves the object open, ready for the first frame.
func (w *jsonWriter) writeHeader(first games.View) {
	if first.Board != nil {
		w.header.Board, w.header.ThinWalls = games.Rows(first.Board), first.ThinWalls
	}
	w.buffer.Write(bytes.TrimSuffix(marshal(w.header), []byte("}")))
	w.buffer.WriteString(`,"frames":[`)
}

func (w *jsonWriter) indexOf(text string) int {
	if _, known := w.indices[text]; !known {
		w.indices[text] = len(w.texts)
		w.texts = append(w.texts, cleanParagraphs(text))
	}
	return w.indices[text]
}

func (w *jsonWriter) Flush() error {
	w.started = true
	_, err := w.buffer.WriteTo(w.out)
	return err
}

// finish closes the object, after the last frame.
func (w *jsonWriter) finish() error {
	fmt.Fprintf(&w.buffer, "],\"texts\":%s}\n", marshal(w.texts))
	return w.Flush()
}

func marshal[T header | frame | []string](value T) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // these types hold only numbers and strings
	}
	return text
}

func cleanParagraphs(text string) string {
	paragraphs := strings.Split(text, "\n\n")
	for i := range paragraphs {
		paragraphs[i] = styled.Clean(paragraphs[i])
	}
	return strings.Join(paragraphs, "\n\n")
}

func changedFigures(before, after []picture.Figure) (changed []picture.Figure, gone []int) {
	for _, figure := range after {
		if !slices.Contains(before, figure) {
			changed = append(changed, figure)
		}
	}
	for _, figure := range before {
		if !slices.ContainsFunc(after, func(other picture.Figure) bool { return other.Seat == figure.Seat }) {
			gone = append(gone, figure.Seat)
		}
	}
	return changed, gone
}

// A teamBoard shows several players, whose cells may change wherever they are.
type teamBoard interface{ Marked() []games.Point }

// changedCells compares only the cell that the player left and those around them, since
// [games.State] promises that one step changes no others, and those of the rest of a team.
func changedCells(before, after games.View) (cells [][3]int) {
	if after.Board == nil {
		return nil
	}
	compare := func(at games.Point) {
		if after.Board.Size().Contains(at) && after.Board.At(at) != before.Board.At(at) {
			if change := [3]int{at.Row, at.Column, int(after.Board.At(at))}; !slices.Contains(cells, change) {
				cells = append(cells, change)
			}
		}
	}
	for _, board := range []games.Board{before.Board, after.Board} {
		if team, isTeam := board.(teamBoard); isTeam {
			for _, at := range team.Marked() {
				compare(at)
			}
		}
	}
	compare(before.Position)
	for row := after.Position.Row - 1; row <= after.Position.Row+1; row++ {
		for column := after.Position.Column - 1; column <= after.Position.Column+1; column++ {
			compare(games.Point{Row: row, Column: column})
		}
	}
	return cells
}
