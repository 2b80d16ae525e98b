package admin

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"warren/internal/store/datadir"
	"warren/internal/testkit/playtest"
)

func TestTheServicesSettingsAreReadAsSystemdReadsThem(t *testing.T) {
	root := t.TempDir()
	playtest.Check(t, os.MkdirAll(filepath.Dir(root+PackagedSettings), 0o755))
	read := func(text string) (datadir.Dir, error) {
		playtest.Check(t, os.WriteFile(root+PackagedSettings, []byte(text), 0o644))
		return readServiceSettings(root)
	}
	for text, want := range map[string]datadir.Dir{
		"#WARREN_DATA=/a\n;WARREN_DATA=/a\nexport WARREN_DATA=/a": {Path: root + PackagedData},
		"WARREN_DATA=/a\r\n WARREN_DATA = '/b c/' \r\n":           {Path: "/b c"},
		"WARREN_DATA=/a #$b\nWARREN_LEVELS=\"/c\"":                {Path: "/a #$b", Levels: "/c"},
		"WARREN_DATA=/a\nWARREN_LEVELS=/c\nWARREN_LEVELS=":        {Path: "/a"},
	} {
		got, err := read(text)
		playtest.Check(t, err)
		if got != want {
			t.Errorf("%q is read as %+v, want %+v", text, got, want)
		}
	}
	got, err := read(`WARREN_DATABASE="postgres://db/warren?sslmode=require"`)
	playtest.Check(t, err)
	if want := "postgres://db/warren?sslmode=require"; got.Postgres != want {
		t.Errorf("the database is %q, want %q", got.Postgres, want)
	}
	for _, value := range []string{"", "data", "~/data", `"/open`, `/a\ b`} {
		if _, err := read("\nWARREN_DATA=" + value); !strings.Contains(fmt.Sprint(err), "warren.env:2: WARREN_DATA") {
			t.Errorf("%q gives %v, want a refusal that names the line", value, err)
		}
	}
}
