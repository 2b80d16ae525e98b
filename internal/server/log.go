package server

import (
	"fmt"
	"io"
	"log/slog"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// NewLog returns a logger that writes to out, in the format "text" or "json".
func NewLog(format string, out io.Writer) *slog.Logger {
	if format == "json" {
		return slog.New(slog.NewJSONHandler(printableJSON{out}, nil))
	}
	return slog.New(slog.NewTextHandler(out, nil))
}

// printableJSON escapes the control and text-direction characters that JSON leaves
// unescaped, so that a player's text cannot take over the terminal of someone who reads
// the log. Each write must be one whole record.
type printableJSON struct{ out io.Writer }

func (w printableJSON) Write(record []byte) (int, error) {
	escaped := make([]byte, 0, len(record))
	for _, r := range string(record) {
		if r == '\n' || unicode.IsPrint(r) {
			escaped = utf8.AppendRune(escaped, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	if _, err := w.out.Write(escaped); err != nil {
		return 0, err
	}
	return len(record), nil
}
