package games

import "fmt"

// MaxFileSize is the most bytes that a level file may have.
const MaxFileSize = 1 << 20

// A File is a level file as it was saved.
type File struct {
	Name string // as problems should call it
	Data []byte
}

// A Problem is a fault in a level file, in words that its writer can act on.
// A parser returns one as its error, and others as warnings.
type Problem struct {
	File         string
	Line, Column int // from 1; Column is 0 where the whole line is meant
	Cause        string
}

// Error gives the problem as "file:line: cause".
func (p Problem) Error() string {
	if p.Column > 0 {
		return fmt.Sprintf("%s:%d: column %d: %s", p.File, p.Line, p.Column, p.Cause)
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Cause)
}
