package main

import (
	"fmt"
	"io"
	"log/slog"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

func newLog(format string, out io.Writer) *slog.Logger {
	if format == "json" {
		return slog.New(slog.NewJSONHandler(printableJSON{out}, nil))
	}
	return slog.New(slog.NewTextHandler(out, nil))
}

// printableJSON escapes the control and bidi characters that JSON allows raw,
// and that a terminal would obey. Each write is one whole record.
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
