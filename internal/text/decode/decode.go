// Package decode splits a level file into lines. It accepts UTF-8, or UTF-16 with
// a byte order mark, and any kind of line ending.
package decode

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"warren/games"
)

const (
	byteOrderMark = "\uFEFF"
	dosEndOfFile  = "\x1a"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Lines decodes a file and splits it, so that element i is line i+1 without its
// line end. An empty file has no lines. The error is a [games.Problem].
func Lines(f games.File) ([]string, error) {
	if len(f.Data) > games.MaxFileSize {
		cause := fmt.Sprintf("the file is too large: the limit is %d MiB", games.MaxFileSize>>20)
		return nil, games.Problem{File: f.Name, Line: 1, Cause: cause}
	}
	text := strings.TrimPrefix(decode(f.Data), byteOrderMark)
	text = lineEnds.Replace(strings.TrimRight(text, dosEndOfFile))
	if text == "" {
		return nil, nil
	}
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i, line := range lines {
		// A NUL is valid UTF-8, but here it indicates UTF-32, or UTF-16 with no byte order mark.
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return nil, games.Problem{File: f.Name, Line: i + 1, Cause: "this line is in an unknown encoding: save as UTF-8"}
		}
	}
	return lines, nil
}

// decode converts UTF-16 with a byte order mark to UTF-8, and returns other data
// unchanged. A broken character in either encoding comes out as invalid UTF-8, so
// that Lines can report its line number.
func decode(data []byte) string {
	if !bytes.HasPrefix(data, []byte{0xFF, 0xFE}) && !bytes.HasPrefix(data, []byte{0xFE, 0xFF}) {
		return string(data)
	}
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(data)
	if err != nil {
		return string(data)
	}
	// The decoder reports a broken character only by replacing it.
	return strings.ReplaceAll(string(text), string(utf8.RuneError), "\xff")
}
