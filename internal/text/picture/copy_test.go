package picture

import (
	"reflect"
	"slices"
	"testing"
)

// field returns a square picture of blank cells, with a dot on each of the points.
func field(side int, focus Point, dots ...Point) *Picture {
	cell := func(at Point) byte {
		if slices.Contains(dots, at) {
			return '.'
		}
		return ' '
	}
	return &Picture{Rows: side, Columns: side, Cell: cell, Scene: Scene{Focus: focus}}
}

func TestABrowserIsSentOnlyWhatChanged(t *testing.T) {
	var sent Copy
	for _, step := range []struct {
		name  string
		shown *Picture
		want  *Change
	}{
		{"a new copy removes whatever the browser shows", nil, &Change{}},
		{"still no picture", nil, nil},
		{"a first picture", field(2, Point{}), &Change{Board: []string{"  ", "  "}, Span: span, Scene: &Scene{}}},
		{"the same picture", field(2, Point{}), nil},
		{"a move", field(2, Point{0, 1}, Point{}), &Change{Cells: [][3]int{{0, 0, '.'}}, Scene: &Scene{Focus: Point{0, 1}}}},
		{"only the scene", field(2, Point{1, 1}, Point{}), &Change{Scene: &Scene{Focus: Point{1, 1}}}},
		{"another size", field(1, Point{}), &Change{Board: []string{" "}, Span: span, Scene: &Scene{}}},
		{"no picture", nil, &Change{}},
	} {
		if got := sent.Update(step.shown); !reflect.DeepEqual(got, step.want) {
			t.Errorf("%s: got %+v, want %+v", step.name, got, step.want)
		}
	}
}

func TestAFarCellIsSentOnceThePlayerComesNear(t *testing.T) {
	var sent Copy
	far := Point{199, 199}
	sent.Update(field(200, Point{}))
	if change := sent.Update(field(200, Point{}, far)); change != nil {
		t.Errorf("from far away, got %+v", change)
	}
	change := sent.Update(field(200, Point{199 - span/2 + 1, 199}, far))
	if want := [][3]int{{199, 199, '.'}}; !reflect.DeepEqual(change.Cells, want) {
		t.Errorf("from nearby, got %v, want %v", change.Cells, want)
	}
}

func TestAnotherBoardOfTheSameSizeIsSentWhole(t *testing.T) {
	var sent Copy
	sent.Update(field(20, Point{}))
	walls := field(20, Point{})
	walls.Cell = func(Point) byte { return 'X' }
	if change := sent.Update(walls); len(change.Board) != 20 || change.Cells != nil {
		t.Errorf("got %d rows and %d cells, want 20 rows and no cells", len(change.Board), len(change.Cells))
	}
}
