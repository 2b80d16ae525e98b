package levels

import (
	"context"
	"strings"

	"golang.org/x/time/rate"

	"warren/games"
	"warren/internal/play/catalog"
)

// cellsPerSecond allows one of the largest levels each second, or about a hundred
// of the usual size.
const cellsPerSecond = games.MaxSide * games.MaxSide

// A Throttle limits how fast one connection can have levels generated. Without it,
// a few keys typed in a loop would keep the server busy.
type Throttle struct{ cells *rate.Limiter }

// NewThrottle returns a throttle for one connection.
func NewThrottle() Throttle { return Throttle{rate.NewLimiter(cellsPerSecond, 2*cellsPerSecond)} }

// Charge counts a level that has just been found. If the level was generated and
// the connection is over its limit, Charge waits until it is not, or until ctx ends.
func (t Throttle) Charge(ctx context.Context, entry catalog.Entry) {
	// Generated levels and tasks have a colon in their names.
	if strings.Contains(entry.Name, ":") {
		size := entry.Level.Size()
		_ = t.cells.WaitN(ctx, size.Rows*size.Columns) // fails only when the session is ending
	}
}
