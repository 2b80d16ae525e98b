package publishing

import (
	"testing"

	"warren/games"
	"warren/internal/play/catalog"
)

func TestTheOverheadCountsTheSolutionAndTheSearch(t *testing.T) {
	for file, want := range map[string]int{
		"XXXXXX\nXS   E\nXXXXXX\n": 4 * bytesPerAction,
		"# Porch\nWet.\nitem: key\nnorth: Hall\n# Hall (victory)\nneeds: key\nDry.\n": 2*bytesPerAction + 4*bytesPerSituation,
	} {
		checked, err := check(catalog.Default(), games.File{Name: "shed", Data: []byte(file)}, true)
		if err != nil || checked.overhead != want {
			t.Errorf("%q: got %d and the error %v, want %d", file, checked.overhead, err, want)
		}
	}
}
