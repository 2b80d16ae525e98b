package main

import (
	"context"
	"net"
	"strings"

	"warren/internal/text/styled"
	"warren/internal/transport/term"
	"warren/sshserver"
)

// noGameCommand runs Warren's SSH server, with its limits and its line editor, and answers every line with
// the same fixed text. It shows how much of Warren's cost above the floor's comes before any game is played.
type noGameCommand floorCommand

func (c *noGameCommand) Run() error {
	const rowLength = 60
	answer := styled.Wrap([]styled.Line{styled.Text(styled.Normal, strings.Repeat("X", c.Screen))}, rowLength)
	server, err := sshserver.New(sshserver.Options{
		HostKeyPath: c.HostKey,
		Handler: func(ctx context.Context, conn *term.Conn, _ term.Client) int {
			for err := error(nil); err == nil; _, err = conn.Next(ctx, term.Prompt{}) {
				conn.Print(answer...)
			}
			return 0
		},
	})
	if err != nil {
		return err
	}
	return listen(func(listener net.Listener) error { return server.Serve(context.Background(), listener) })
}
