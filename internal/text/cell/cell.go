// Package cell makes text safe to put in a CSV file that a spreadsheet will open.
package cell

import (
	"strings"

	"warren/internal/text/styled"
)

// Text removes control characters, and puts an apostrophe before text that a spreadsheet would
// run as a formula. Spreadsheets in East Asian languages also accept the full-width signs.
func Text(text string) string {
	text = styled.Clean(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}
