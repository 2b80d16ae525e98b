package load

import (
	"encoding/binary"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"warren/games"
)

const sampleScript = `expect Warren
# A comment.
send say Grüß  dich
expect Grüß
expect warren>
send
expect # is text here
`

func parse(text string) (*Script, error) {
	return ParseScript(games.File{Name: "visit.txt", Data: []byte(text)})
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestAScriptIsTheSameHoweverItWasSaved(t *testing.T) {
	want := []exchange{
		{expected: []string{"Warren"}},
		{send: "say Grüß  dich", expected: []string{"Grüß", "warren>"}},
		{expected: []string{"# is text here"}},
	}
	windows := strings.ReplaceAll(sampleScript, "\n", "\r\n")
	for name, text := range map[string]string{
		"plain":            sampleScript,
		"CRLF":             windows,
		"CR":               strings.ReplaceAll(sampleScript, "\n", "\r"),
		"BOM":              "\ufeff" + sampleScript,
		"UTF-16LE":         inUTF16(windows, binary.LittleEndian),
		"UTF-16BE":         inUTF16(windows, binary.BigEndian),
		"letter case":      strings.NewReplacer("send", "SEND", "expect", "Expect").Replace(sampleScript),
		"tabs":             strings.NewReplacer("send ", "\tsend\t", "expect ", "expect\t\t", "\n", " \t\n").Replace(sampleScript),
		"empty lines":      "\n" + strings.ReplaceAll(sampleScript, "\n", "\n\n  \n"),
		"no last line end": strings.TrimSuffix(sampleScript, "\n"),
	} {
		t.Run(name, func(t *testing.T) {
			script, err := parse(text)
			if err != nil {
				t.Fatal(err)
			}
			for i := range script.exchanges {
				script.exchanges[i].line = 0 // line numbers differ when there are empty lines
			}
			if !reflect.DeepEqual(script.exchanges, want) {
				t.Errorf("got %+v, want %+v", script.exchanges, want)
			}
		})
	}
}

func TestAScriptsErrorNamesFileLineAndCause(t *testing.T) {
	for name, c := range map[string]struct{ text, place, cause string }{
		"empty":          {"", "visit.txt:1:", "sends nothing"},
		"no send":        {"# only\nexpect Warren\n", "visit.txt:1:", "sends nothing"},
		"unknown verb":   {"send help\r\n\r\nawait Commands\r\n", "visit.txt:3:", `not "await"`},
		"bare expect":    {"send help\nexpect \n", "visit.txt:2:", "expect needs the text"},
		"two sends":      {"\nsend help\nsend levels\nexpect maze1\n", "visit.txt:2:", "needs an expect"},
		"ends with send": {"send help\nexpect Commands\nsend quit\n", "visit.txt:3:", "needs an expect"},
		"Latin-1":        {"send help\nexpect Gr\xfc\xdf\n", "visit.txt:2:", "save as UTF-8"},
		"too large":      {strings.Repeat("#", games.MaxFileSize+1), "visit.txt:1:", "too large"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := parse(c.text)
			if err == nil || !strings.HasPrefix(err.Error(), c.place) || !strings.Contains(err.Error(), c.cause) {
				t.Errorf("got %v, want %s and %q", err, c.place, c.cause)
			}
		})
	}
}

func TestAnEchoIsNotTakenForTheAnswer(t *testing.T) {
	e := exchange{send: "play maze1", expected: []string{"maze1"}}
	w := newWindow(true)
	w.write([]byte("warren> play maze1\r\nThe server is closed.\r\nwarren> "))
	if e.missing(w) != "maze1" {
		t.Error("the echo was taken for the answer")
	}
	w.write([]byte("\r\nmaze1\r\nmove> "))
	if missing := e.missing(w); missing != "" {
		t.Errorf("%q was not found in the answer", missing)
	}
}
