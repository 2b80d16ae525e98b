package marks

import (
	"warren/internal/app/school"
	"warren/internal/web/teacher/page"
)

var heatmapPage = parse("heatmap")

func (p *pages) showHeatmap(r *page.Request) error {
	t, err := p.findTask(r)
	if err != nil {
		return err
	}
	heat, err := p.School.Heatmap(r.Context, r.Actor, r.Class, t.Key())
	if err != nil {
		return err
	}
	shown := p.pictureOf(heat.Level.Level, "A map of "+heat.Level.Name+", which is brightest where most students went wrong.")
	if shown != nil {
		shown.Heat = make([][]int, len(shown.Board))
		for row, cells := range shown.Board {
			shown.Heat[row] = make([]int, len(cells))
		}
		for _, spot := range heat.Spots {
			shown.Heat[spot.Row][spot.Column] = spot.Total()
		}
		if shown.Heat[shown.Focus[0]][shown.Focus[1]] > 0 {
			shown.Figures = nil // the player would hide the heat at the start
		}
	}
	return r.Show(heatmapPage, struct {
		Task    task
		Heat    school.Heatmap
		Picture *boardPicture
	}{t, heat, shown})
}
