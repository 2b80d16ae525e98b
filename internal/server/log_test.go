package server

import (
	"encoding/json"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

func TestJSONLogsEscapeWhatATerminalWouldObey(t *testing.T) {
	const name = "é\x1b\x7f\u009b\u202e\u2066\U000e0041\n"
	var out strings.Builder
	NewLog("json", &out).Info("logged in", "player", name)
	if strings.ContainsAny(out.String(), "\x1b\x7f\u009b\u202e\u2066\U000e0041") {
		t.Errorf("a control character is not escaped in %q", out.String())
	}
	var record struct{ Player string }
	playtest.Check(t, json.Unmarshal([]byte(out.String()), &record))
	if record.Player != name {
		t.Errorf("the name is read back as %q, want %q", record.Player, name)
	}
}
