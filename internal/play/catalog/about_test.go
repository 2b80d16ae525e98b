package catalog_test

import (
	"strings"
	"testing"

	"warren/internal/play/catalog"
)

func TestEveryShippedLevelIsDescribedInOneShortLine(t *testing.T) {
	for _, entry := range catalog.Shipped(catalog.Default()).Levels() {
		entry.Name = "renamed"
		if about := catalog.Default().About(entry); about.Description == "" || len(about.Description) > 45 {
			t.Errorf("%s is described as %q", entry.Hash, about.Description)
		}
	}
}

func TestOtherLevelsAreDescribedByTitleOrSizeAndJudgedByLength(t *testing.T) {
	hall := func(moves int) string {
		wall := strings.Repeat("X", moves+3) + "\n"
		return wall + "XS" + strings.Repeat(" ", moves-1) + "EX\n" + wall
	}
	library := open(t, write(t, t.TempDir(), files{
		"short.txt": hall(25), "longer.txt": "The long walk\n" + hall(26), "longest.txt": hall(101),
		"mouse.txt": "o---o---o\n| S   G |\no---o---o\n", "hut.story": "A Hut\n# Yard\nMud.\neast: Hut\n# Hut (victory)\nDry.\n",
	}))
	for name, want := range map[string]catalog.About{
		"short": {Description: "3 by 28", Difficulty: catalog.Easy}, "longer": {Description: "The long walk", Difficulty: catalog.Medium}, "longest": {Description: "3 by 104", Difficulty: catalog.Hard},
		"mouse": {Description: "1 by 2", Difficulty: catalog.Easy}, "hut": {Description: "A Hut", Difficulty: catalog.Easy},
	} {
		entry, err := library.Find(name, "")
		must(t, err)
		if got := catalog.Default().About(entry); got != want {
			t.Errorf("%s is %+v, want %+v", name, got, want)
		}
	}
}
