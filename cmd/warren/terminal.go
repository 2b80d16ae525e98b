package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	"warren/internal/line"
)

// openTerminal makes a connection of standard input and output.
func openTerminal(ctx context.Context) (conn *line.Conn, restore func(), err error) {
	in, out := int(os.Stdin.Fd()), int(os.Stdout.Fd())
	options := line.Options{Input: os.Stdin, Output: os.Stdout, Errors: os.Stderr}
	if !term.IsTerminal(in) || !term.IsTerminal(out) {
		return line.New(options), func() {}, nil
	}
	saved, err := term.MakeRaw(in)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot use this terminal: %w", err)
	}
	measure := func() line.Terminal {
		width, height, _ := term.GetSize(out) // 0 stands for the usual size
		return line.Terminal{
			Raw:      true,
			Type:     cmp.Or(os.Getenv("TERM"), "ansi"), // Windows sets none
			NoColour: os.Getenv("NO_COLOR") != "",
			Size:     line.Size{Width: width, Height: height},
		}
	}
	options.Terminal = measure()
	conn = line.New(options)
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
	return conn, func() { _ = term.Restore(in, saved) }, nil
}
