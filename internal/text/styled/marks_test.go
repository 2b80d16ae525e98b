package styled_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"warren/internal/text/styled"
)

func TestAnOfferChangesNoLayout(t *testing.T) {
	row := func() styled.Line { return styled.Text(styled.Key, "3").And(styled.Normal, "Read your way through") }
	bare := styled.Table([]styled.Line{row().And(styled.Normal, "")})
	offered := styled.Table([]styled.Line{row().And(styled.Normal, "").Offering("a long line to enter")})
	for _, width := range []int{0, 8, 16, 24, styled.Flowing} {
		if got, want := fmt.Sprintf("%q", styled.Wrap(offered, width)), fmt.Sprintf("%q", styled.Wrap(bare, width)); got != want {
			t.Errorf("at width %d, got %s, want %s", width, got, want)
		}
	}
}

func TestAnOfferCannotHoldASecondLine(t *testing.T) {
	got, err := json.Marshal(styled.Text(styled.Normal, "Ann").Offering("watch Ann\x1d\r\nquit"))
	if want := `[[0,"Ann"],[15,"watch Ann quit"]]`; err != nil || string(got) != want {
		t.Errorf("got %s and %v, want %s", got, err, want)
	}
}

func TestFlowingProseKeepsOnlyTheBreaksOfShortLines(t *testing.T) {
	const text = "The grass is long, and has not been cut since the\ngardener left.\n\nKEEP OFF\nTHE GRASS"
	want := `["The grass is long, and has not been cut since the gardener left." "" "KEEP OFF" "THE GRASS"]`
	if got := fmt.Sprintf("%q", styled.Prose(styled.Normal, text, styled.Flowing)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
