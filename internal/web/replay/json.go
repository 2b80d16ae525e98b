package replay

import (
	"strings"
	"time"

	"warren/games"
	"warren/internal/app/records"
	"warren/internal/play/attempt"
	"warren/internal/play/render"
	"warren/internal/text/styled"
)

// replayJSON is a whole game, as the page reads it. It holds the first board and then
// only what each step changed, so a long game on a large board stays small.
type replayJSON struct {
	Player string       `json:"player"`
	Level  string       `json:"level"`
	Game   games.Kind   `json:"game"`
	Status games.Status `json:"status"`
	Board  []string     `json:"board"`
	// Seamless is as in [render.Style].
	Seamless bool `json:"seamless,omitzero"`
	// Texts holds each distinct text once. Frames refer to them by index.
	Texts  []string `json:"texts"`
	Frames []frame  `json:"frames"`
}

type frame struct {
	Millis int64 `json:"ms"`
	Moves  int   `json:"moves"`
	Points *int  `json:"points,omitzero"`
	// Text holds indices into Texts: first the description, and then any items that lie there.
	Text []int `json:"text"`
	// Cells lists the cells that changed, each as a row, a column and a character code.
	Cells [][3]int `json:"cells,omitzero"`
}

// buildReplay plays a game from the start, and records a frame after each action.
func buildReplay(game records.Replay, style render.Style) replayJSON {
	record := game.Record
	record.Journal = nil
	played := attempt.Resume(record)
	before := played.View()
	f := replayJSON{Player: game.PlayerName, Level: styled.Clean(game.Entry.Name), Game: game.Entry.Level.Kind(), Status: game.Status, Seamless: style.Seamless}
	if before.Board != nil {
		f.Board = games.Rows(before.Board)
	}
	indices := map[string]int{}
	indexOf := func(text string) int {
		if _, known := indices[text]; !known {
			indices[text] = len(f.Texts)
			f.Texts = append(f.Texts, cleanParagraphs(text))
		}
		return indices[text]
	}
	add := func(at time.Duration) {
		view := played.View()
		next := frame{Millis: at.Milliseconds(), Moves: view.Moves, Text: []int{indexOf(view.Message)}, Cells: changedCells(before, view)}
		if view.Inventory != nil {
			next.Points = &view.Inventory.Points
			for _, item := range view.Inventory.Here {
				next.Text = append(next.Text, indexOf(item.Text))
			}
		}
		f.Frames, before = append(f.Frames, next), view
	}
	add(0)
	for step := range game.Journal.Steps() {
		played.Step(step.Action, step.At)
		add(step.At)
	}
	return f
}

func cleanParagraphs(text string) string {
	paragraphs := strings.Split(text, "\n\n")
	for i := range paragraphs {
		paragraphs[i] = styled.Clean(paragraphs[i])
	}
	return strings.Join(paragraphs, "\n\n")
}

// changedCells compares only the cells around the player, since [games.State]
// promises that one step changes no others.
func changedCells(before, after games.View) (cells [][3]int) {
	if after.Board == nil {
		return nil
	}
	for row := after.Position.Row - 1; row <= after.Position.Row+1; row++ {
		for column := after.Position.Column - 1; column <= after.Position.Column+1; column++ {
			if at := (games.Point{Row: row, Column: column}); after.Board.Size().Contains(at) && after.Board.At(at) != before.Board.At(at) {
				cells = append(cells, [3]int{row, column, int(after.Board.At(at))})
			}
		}
	}
	return cells
}
