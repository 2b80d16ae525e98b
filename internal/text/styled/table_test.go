package styled_test

import (
	"fmt"
	"testing"

	"warren/internal/text/styled"
)

func TestATablesRowGoesOnInItsLastColumn(t *testing.T) {
	table := styled.Table([]styled.Line{styled.Text(styled.Key, "3").And(styled.Normal, "Read your way through")})
	if got, want := fmt.Sprintf("%q", styled.Wrap(table, 16)), `["3  Read your way" "   through"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
