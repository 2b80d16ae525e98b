package term

import (
	"context"
	"io"
	"testing"
)

// Whatever the session has taken is acknowledged, and can no longer be dropped when its tab is reloaded.
func TestABrowsersInputIsTakenOneEventAtATime(t *testing.T) {
	for name, event := range map[string]string{"line": "north\n", "arrow": "\x1b[A", "tap": "\x150 north\x1d"} {
		conn := New(Options{Output: io.Discard, Terminal: Terminal{Socket: 1, Rich: true}})
		conn.Feed([]byte(event + event))
		conn.Serve(t.Context(), func(ctx context.Context, conn *Conn, _ Client) int {
			if _, err := conn.Next(ctx, Prompt{Arrows: true}); err != nil || conn.Queued() != int64(len(event)) {
				t.Errorf("after one %s, %d bytes are queued, and the error is %v", name, conn.Queued(), err)
			}
			return 0
		}, Client{})
	}
}
