package games

import "fmt"

// MaxFileSize is the most bytes that a level file may have.
const MaxFileSize = 1 << 20

// A File is the name and raw bytes of a level file.
type File struct {
	Name string // the name to use in a Problem
	Data []byte
}

// A Problem is a mistake in a level file, described so that its author can fix it.
// A parser returns a Problem as its error, and lesser ones as warnings.
type Problem struct {
	File         string
	Line, Column int // from 1; Column is 0 if the problem is with the whole line
	Cause        string
}

// Error formats the problem as "file:line: cause", with the column if there is one.
func (p Problem) Error() string {
	if p.Column > 0 {
		return fmt.Sprintf("%s:%d: column %d: %s", p.File, p.Line, p.Column, p.Cause)
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Cause)
}
