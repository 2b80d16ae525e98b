package decode_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"warren/games"
	"warren/internal/text/decode"
)

func TestLines(t *testing.T) {
	want := []string{"a", "", "█ "}
	tests := map[string]string{
		"LF":               "a\n\n█ \n",
		"no last line end": "a\n\n█ ",
		"CRLF":             "a\r\n\r\n█ \r\n",
		"CR":               "a\r\r█ \r",
		"mixed":            "a\n\r\n█ \r",
		"Ctrl-Z":           "a\r\n\r\n█ \r\n\x1a",
		"UTF-8 BOM":        "\uFEFFa\n\n█ \n",
		"UTF-16LE":         "\xff\xfea\x00\n\x00\n\x00\x88\x25 \x00",
		"UTF-16BE":         "\xfe\xff\x00a\x00\n\x00\n\x25\x88\x00 ",
	}
	for name, data := range tests {
		if got, err := decode.Lines(games.File{Data: []byte(data)}); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestSizes(t *testing.T) {
	for size, want := range map[int]int{0: 0, games.MaxFileSize: 1} {
		got, err := decode.Lines(games.File{Data: []byte(strings.Repeat("a", size))})
		if err != nil || len(got) != want {
			t.Errorf("%d bytes: %d lines, %v", size, len(got), err)
		}
	}
}

func TestRefusals(t *testing.T) {
	const encoding = "save as UTF-8"
	tests := []struct {
		name, data string
		line       int
		cause      string
	}{
		{"Latin-1", "a\r\nb\rcaf\xe9", 3, encoding},
		{"NUL", "a\n\x00", 2, encoding},
		{"UTF-16 with no mark", "a\x00\n\x00", 1, encoding},
		{"UTF-16 cut short", "\xff\xfea\x00\n\x00b", 2, encoding},
		{"lone surrogate", "\xff\xfe\n\x00\x00\xd8a\x00", 2, encoding},
		{"UTF-32", "\xff\xfe\x00\x00a\x00\x00\x00", 1, encoding},
		{"picture", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01", 1, "not a text file"},
		{"document", "%PDF-1.7\nstream\nx\x9c\x03\x00", 1, "not a text file"},
		{"zeros", strings.Repeat("\x00", 512), 1, "not a text file"},
		{"too large", strings.Repeat("a", games.MaxFileSize+1), 1, "1 MiB"},
	}
	for _, tt := range tests {
		_, err := decode.Lines(games.File{Name: "lab.txt", Data: []byte(tt.data)})
		problem, ok := errors.AsType[games.Problem](err)
		if !ok || problem.File != "lab.txt" || problem.Line != tt.line || !strings.Contains(problem.Cause, tt.cause) {
			t.Errorf("%s: got %v, want line %d and %q", tt.name, err, tt.line, tt.cause)
		}
	}
}
