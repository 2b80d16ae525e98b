package bot

import (
	"context"
	"io"
	"strings"

	"warren/internal/line"
	"warren/session"
)

// Local runs a session's command in this process, as a server would.
func Local(ctx context.Context, options session.Options) Game {
	frames, output := io.Pipe()
	input, moves := io.Pipe()
	game := &localGame{PipeReader: frames, PipeWriter: moves, done: make(chan struct{})}
	conn := line.New(line.Options{Input: input, Output: output, Errors: &game.complaint})
	go func() {
		defer close(game.done)
		defer output.Close()
		conn.Serve(ctx, func(ctx context.Context, conn *line.Conn, _ line.Client) int {
			return session.Run(ctx, conn, options)
		}, line.Client{})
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
