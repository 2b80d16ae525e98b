package account_test

import (
	"encoding/json"
	"os"
	"testing"

	"warren/internal/app/account"
)

// The file holds what release f4a68bf stored for each name. A database finds its
// players by these keys, so a changed key could lock a player out or let someone
// else take a look-alike name. New Unicode tables in a dependency can cause that
// too. Fix the code or migrate the stored keys before you change the file.
func TestNamesKeepTheirReleasedKeys(t *testing.T) {
	data, err := os.ReadFile("testdata/released_name_keys.json")
	if err != nil {
		t.Fatal(err)
	}
	type row struct{ Typed, Text, UpperKey, LowerKey string }
	var rows []row
	if err := json.Unmarshal(data, &rows); err != nil || len(rows) == 0 {
		t.Fatalf("read %d names, with the error %v", len(rows), err)
	}
	for _, want := range rows {
		name, err := account.ParseName(want.Typed)
		if got := (row{want.Typed, name.Text, name.UpperKey, name.LowerKey}); err != nil || got != want {
			t.Errorf("%s: got %+q and the error %v, want %+q", want.Typed, got, err, want)
		}
	}
}
