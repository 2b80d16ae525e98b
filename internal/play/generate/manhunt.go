package generate

import (
	"fmt"

	"warren/games"
	"warren/games/manhunt"
)

// Manhunt returns the generator of manhunts.
func Manhunt() *Generator {
	return &Generator{
		DefaultSize: games.Size{Rows: manhunt.Side, Columns: manhunt.Side},
		MinSide:     manhunt.Side,
		MaxSide:     manhunt.Side,
		Write:       writeManhunt,
	}
}

func writeManhunt(d *Dice, r Recipe) []games.File {
	cells := r.Size.Rows * r.Size.Columns
	investigator := d.Below(cells)
	target := (investigator + 1 + d.Below(cells-1)) % cells // any other cell
	var file []byte
	for _, cell := range []int{investigator, target} {
		file = fmt.Appendf(file, "%d\n%d\n", cell%r.Size.Columns, cell/r.Size.Columns)
	}
	return []games.File{{Name: ".txt", Data: file}}
}
