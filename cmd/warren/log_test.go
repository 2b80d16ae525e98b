package main

import (
	"encoding/json"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

func TestJSONLogsEscapeControlCharacters(t *testing.T) {
	const name = "é\x1b\x7f\u009b\u202e\u2066\U000e0041\n"
	var out strings.Builder
	newLog("json", &out).Info("logged in", "player", name)
	if strings.ContainsAny(out.String(), "\x1b\x7f\u009b\u202e\u2066\U000e0041") {
		t.Errorf("a control character is not escaped in %q", out.String())
	}
	var record struct{ Player string }
	playtest.Check(t, json.Unmarshal([]byte(out.String()), &record))
	assertEqual(t, "the name read back", record.Player, name)
}
