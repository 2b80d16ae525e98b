package replay

import (
	"strings"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/text/styled"
)

// A film is a whole game: its first board, and what each step changed. Its size
// is that of the board plus that of the steps, never their product.
type film struct {
	Player string       `json:"player"`
	Level  string       `json:"level"`
	Game   games.Kind   `json:"game"`
	Status games.Status `json:"status"`
	Board  []string     `json:"board"`
	Texts  []string     `json:"texts"`
	Frames []frame      `json:"frames"`
}

type frame struct {
	Millis int64 `json:"ms"`
	Moves  int   `json:"moves"`
	Points *int  `json:"points,omitzero"`
	// Text is indices in Texts: the description, then any items.
	Text []int `json:"text"`
	// Cells are row, column and character code.
	Cells [][3]int `json:"cells,omitzero"`
}

func shoot(game store.Game) film {
	record := game.Record
	record.Journal = nil
	played := attempt.Resume(record)
	before := played.View()
	f := film{Player: game.PlayerName, Level: styled.Clean(game.Entry.Name), Game: game.Entry.Level.Kind(), Status: game.Status}
	if before.Board != nil {
		f.Board = games.Rows(before.Board)
	}
	numbers := map[string]int{}
	number := func(text string) int {
		if _, known := numbers[text]; !known {
			numbers[text] = len(f.Texts)
			f.Texts = append(f.Texts, cleaned(text))
		}
		return numbers[text]
	}
	add := func(at time.Duration) {
		view := played.View()
		next := frame{Millis: at.Milliseconds(), Moves: view.Moves, Text: []int{number(view.Message)}, Cells: changes(before, view)}
		if view.Inventory != nil {
			next.Points = &view.Inventory.Points
			for _, item := range view.Inventory.Here {
				next.Text = append(next.Text, number(item.Text))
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

func cleaned(text string) string {
	paragraphs := strings.Split(text, "\n\n")
	for i := range paragraphs {
		paragraphs[i] = styled.Clean(paragraphs[i])
	}
	return strings.Join(paragraphs, "\n\n")
}

// changes looks only around the player, since one step can alter nothing else.
func changes(before, after games.View) (cells [][3]int) {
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
