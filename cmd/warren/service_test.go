package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

func TestTheServicesSettingsAreReadAsSystemdReadsThem(t *testing.T) {
	root := t.TempDir()
	playtest.Check(t, os.MkdirAll(filepath.Dir(root+packagedSettings), 0o755))
	read := func(text string) (storage, error) {
		playtest.Check(t, os.WriteFile(root+packagedSettings, []byte(text), 0o644))
		return serviceStorage(root)
	}
	for text, want := range map[string]folders{
		"#WARREN_DATA=/a\n;WARREN_DATA=/a\nexport WARREN_DATA=/a": {Data: root + packagedData},
		"WARREN_DATA=/a\r\n WARREN_DATA = '/b c/' \r\n":           {Data: "/b c"},
		"WARREN_DATA=/a #$b\nWARREN_LEVELS=\"/c\"":                {Data: "/a #$b", Levels: "/c"},
		"WARREN_DATA=/a\nWARREN_LEVELS=/c\nWARREN_LEVELS=":        {Data: "/a"},
	} {
		got, err := read(text)
		playtest.Check(t, err)
		assertEqual(t, text, got.folders, want)
	}
	got, err := read(`WARREN_DATABASE="postgres://db/warren?sslmode=require"`)
	playtest.Check(t, err)
	assertEqual(t, "the database", got.Database, "postgres://db/warren?sslmode=require")
	for _, value := range []string{"", "data", "~/data", `"/open`, `/a\ b`} {
		if _, err := read("\nWARREN_DATA=" + value); !strings.Contains(fmt.Sprint(err), "warren.env:2: WARREN_DATA") {
			t.Errorf("%q gives %v, want a refusal that names the line", value, err)
		}
	}
}
