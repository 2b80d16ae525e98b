package bot

import (
	"context"
	"io"
	"strings"

	"warren/internal/transport/term"
	"warren/session"
)

// Local starts a game in this process. It runs the command in options in a session, as a server would.
func Local(ctx context.Context, options session.Options) Game {
	frames, output := io.Pipe()
	input, moves := io.Pipe()
	game := &localGame{PipeReader: frames, PipeWriter: moves, done: make(chan struct{})}
	conn := term.New(term.Options{Input: input, Output: output, Errors: &game.errorText})
	go func() {
		defer close(game.done)
		defer output.Close()
		conn.Serve(ctx, func(ctx context.Context, conn *term.Conn, _ term.Client) int {
			return session.Run(ctx, conn, options)
		}, term.Client{})
	}()
	return game
}

// A localGame is a [Game] that is connected to its session by pipes.
type localGame struct {
	*io.PipeReader
	*io.PipeWriter
	errorText strings.Builder // read it only after done is closed
	done      chan struct{}   // closed when the session has ended
}

func (g *localGame) End() string {
	g.PipeWriter.Close()
	g.PipeReader.Close()
	<-g.done
	return strings.TrimSpace(g.errorText.String())
}
