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

// NotText is the cause that is given for a binary file.
const NotText = "this is not a text file, but perhaps a picture, a document or an archive: save as UTF-8 plain text"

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
		switch {
		case utf8.ValidString(line) && !strings.ContainsRune(line, 0):
		case isBinary(text):
			return nil, games.Problem{File: f.Name, Line: 1, Cause: NotText}
		default:
			return nil, games.Problem{File: f.Name, Line: i + 1, Cause: "this line is in an unknown encoding: save as UTF-8"}
		}
	}
	return lines, nil
}

// isBinary reports whether data has control characters that text does not use, or more
// NULs in a row than UTF-32 has.
func isBinary(data string) bool {
	return strings.Contains(data, strings.Repeat("\x00", 8)) ||
		strings.ContainsFunc(data, func(r rune) bool { return r < ' ' && !strings.ContainsRune("\x00\t\n\v\f\x1a\x1b", r) })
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
