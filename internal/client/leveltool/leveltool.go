// Package leveltool implements the commands for people who write levels:
// "warren check" and "warren generate".
package leveltool

import (
	"io"

	"warren/internal/play/catalog"
)

// A Tool runs the commands for one table of games.
type Tool struct {
	Games          catalog.Games
	Stdout, Stderr io.Writer
}
