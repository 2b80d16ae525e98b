package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/sync/errgroup"

	"warren/internal/line"
	"warren/internal/screens/solo"
	"warren/mazes"
	"warren/session"
	"warren/sshserver"
)

type serveCommand struct {
	SSH     address `default:":2222" env:"WARREN_SSH" placeholder:"ADDR" help:"Where to listen for SSH (${default})."`
	Folders folders `embed:""`
}

// errStopping is what players are told.
var errStopping = errors.New("The server is stopping. Thanks for playing!") //nolint:revive,staticcheck // a sentence for players

func (c *serveCommand) Run() error {
	signalled, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return c.serve(signalled, os.Stdout, slog.New(slog.NewTextHandler(os.Stderr, nil)))
}

// serve runs the server until stop is cancelled or a listener fails.
func (c *serveCommand) serve(stop context.Context, out io.Writer, log *slog.Logger) error {
	listener, err := c.SSH.listen("SSH", "--ssh")
	if err != nil {
		return err
	}
	defer listener.Close()

	if err := os.MkdirAll(c.Folders.Data, 0o700); err != nil {
		return fmt.Errorf("cannot use the data folder: %w", err)
	}
	if err := mazes.Install(c.Folders.levels()); err != nil {
		return err
	}
	library, err := mazes.Open(c.Folders.levels(), mazes.Options{Log: log})
	if err != nil {
		return err
	}
	server := &server{library: library, log: log}
	ssh, err := sshserver.New(sshserver.Options{HostKeyPath: c.Folders.hostKey(), Handler: server.handle})
	if err != nil {
		return err
	}

	host, port := reachable(listener.Addr())
	fmt.Fprintf(out, "Warren is running. To play, from this machine or another:\n\n    ssh -p %s play@%s\n\n", port, host)
	fmt.Fprintf(out, "SSH       %s\n", listener.Addr())
	fmt.Fprintf(out, "Host key  %s\n", ssh.Fingerprint())
	fmt.Fprintf(out, "Levels    %s (%d)\n", c.Folders.levels(), len(library.Levels()))
	fmt.Fprintf(out, "Data      %s\n\nPress Ctrl-C to stop.\n", c.Folders.Data)

	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	defer context.AfterFunc(stop, func() { cancel(errStopping) })()
	var group errgroup.Group
	run := func(service func() error) {
		group.Go(func() error {
			defer cancel(errStopping)
			return service()
		})
	}
	run(func() error { library.Watch(ctx); return nil })
	run(func() error { return ssh.Serve(ctx, listener) })
	return group.Wait()
}

// A server is what all sessions share.
type server struct {
	library *mazes.Library
	log     *slog.Logger
}

func (sv *server) handle(ctx context.Context, conn *line.Conn, client line.Client) int {
	log := sv.log.With("transport", client.Transport, "address", client.Address)
	log.Info("session began")
	screens := &solo.Screens{Levels: sv.library}
	status := session.Run(ctx, conn, session.Options{Commands: screens.Commands(), Command: client.Command, Log: log})
	log.Info("session ended", "status", status)
	return status
}
