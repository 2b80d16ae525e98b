package local

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	xterm "golang.org/x/term"

	"warren/internal/text/styled"
	"warren/internal/transport/term"
)

// openTerminal returns a connection over standard input and output. If they are a
// terminal, it is in raw mode until restore is called.
func openTerminal(ctx context.Context) (conn *term.Conn, restore func(), err error) {
	in, out := int(os.Stdin.Fd()), int(os.Stdout.Fd())
	options := term.Options{Input: os.Stdin, Output: os.Stdout, Errors: os.Stderr}
	if !xterm.IsTerminal(in) || !xterm.IsTerminal(out) {
		return term.New(options), func() {}, nil
	}
	saved, err := xterm.MakeRaw(in)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot use this terminal: %w", err)
	}
	measure := func() term.Terminal {
		width, height, _ := xterm.GetSize(out) // after an error these are 0, which means 80 by 24
		return Terminal(width, height)
	}
	options.Terminal = measure()
	conn = term.New(options)
	go func() {
		// Windows has no signal for a resize, so poll for the size on every system.
		known := options.Terminal
		for tick := time.Tick(250 * time.Millisecond); ctx.Err() == nil; <-tick {
			if now := measure(); now != known {
				known = now
				conn.SetTerminal(now)
			}
		}
	}()
	return conn, func() { _ = xterm.Restore(in, saved) }, nil
}

// Terminal describes the terminal that this process is running in, given its size.
func Terminal(width, height int) term.Terminal {
	return term.Terminal{
		Raw:      true,
		Type:     cmp.Or(os.Getenv("TERM"), "ansi"), // Windows sets none
		NoColour: os.Getenv("NO_COLOR") != "",
		Size:     styled.Size{Width: width, Height: height},
	}
}
