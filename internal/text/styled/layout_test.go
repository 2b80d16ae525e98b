package styled_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"warren/internal/text/styled"
)

func TestATableRowWrapsWithinItsLastColumn(t *testing.T) {
	table := styled.Table([]styled.Line{styled.Text(styled.Key, "3").And(styled.Normal, "Read your way through")})
	if got, want := fmt.Sprintf("%q", styled.Wrap(table, 16)), `["3  Read your way" "   through"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWrappedTextFitsAndLosesNothing(t *testing.T) {
	fragments := []string{"a", "word", " ", " ", "  ", "-", "--", ",", "迷宫", "e\u0301", "\u00a0", "\u3000", "unbreakable"}
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		var written strings.Builder
		for range 40 {
			written.WriteString(fragments[random.IntN(len(fragments))])
		}
		text, width := written.String(), 19+random.IntN(30)
		for _, rows := range [][]styled.Line{styled.Wrap([]styled.Line{styled.Text(styled.Normal, text)}, width), styled.Prose(styled.Normal, text, width)} {
			var shown []string
			for _, row := range rows {
				if row.Width() > width {
					t.Fatalf("%q in %d columns has the row %q", text, width, row)
				}
				shown = append(shown, strings.Fields(row.String())...)
			}
			if strings.Join(shown, "") != strings.Join(strings.Fields(text), "") {
				t.Fatalf("%q in %d columns is %q", text, width, rows)
			}
		}
	}
}
