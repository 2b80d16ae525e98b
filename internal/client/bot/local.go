package bot

import (
	"context"
	"io"
	"strings"

	"warren/internal/transport/term"
	"warren/session"
)

// Local runs a session's command in this process, as a server would.
func Local(ctx context.Context, options session.Options) Game {
	frames, output := io.Pipe()
	input, moves := io.Pipe()
	game := &localGame{PipeReader: frames, PipeWriter: moves, done: make(chan struct{})}
	conn := term.New(term.Options{Input: input, Output: output, Errors: &game.complaint})
	go func() {
		defer close(game.done)
		defer output.Close()
		conn.Serve(ctx, func(ctx context.Context, conn *term.Conn, _ term.Client) int {
			return session.Run(ctx, conn, options)
		}, term.Client{})
	}()
	return game
}

type localGame struct {
	*io.PipeReader
	*io.PipeWriter
	complaint strings.Builder
	done      chan struct{}
}

func (g *localGame) End() string {
	g.PipeWriter.Close()
	g.PipeReader.Close()
	<-g.done
	return strings.TrimSpace(g.complaint.String())
}
