package grading

// The limits of one hand-in.
const (
	MaxFiles = 20
	MaxBytes = 1 << 20 // of all its files together
)

// A Program is what a student hands in.
type Program struct {
	Files []File `json:"files"`
	// Command runs the program, from the folder that holds its files. It is empty for a
	// language that Warren knows how to build and run.
	Command []string `json:"command,omitzero"`
}

// A File is one file of a program. Its name is a relative path with forward slashes.
type File struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}
