package line_test

import (
	"fmt"
	"testing"

	"warren/internal/line"
)

func TestATablesRowGoesOnInItsLastColumn(t *testing.T) {
	table := line.Table([]line.Line{line.Text(line.Key, "3").And(line.Normal, "Read your way through")})
	if got, want := fmt.Sprintf("%q", line.Wrap(table, 16)), `["3  Read your way" "   through"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
