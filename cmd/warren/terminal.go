package main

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

// openTerminal makes a connection of standard input and output.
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
		width, height, _ := xterm.GetSize(out) // 0 stands for the usual size
		return term.Terminal{
			Raw:      true,
			Type:     cmp.Or(os.Getenv("TERM"), "ansi"), // Windows sets none
			NoColour: os.Getenv("NO_COLOR") != "",
			Size:     styled.Size{Width: width, Height: height},
		}
	}
	options.Terminal = measure()
	conn = term.New(options)
	go func() {
		// Windows has no signal for a resize, so every system is asked.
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
