package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/sync/errgroup"

	"warren/internal/gate"
	"warren/internal/line"
	"warren/internal/telnet"
	"warren/internal/upload"
	"warren/sshserver"
)

type serveCommand struct {
	SSH     address `default:":2222" env:"WARREN_SSH" placeholder:"ADDR" help:"Where to listen for SSH, or off (${default})."`
	Telnet  address `default:":2323" env:"WARREN_TELNET" placeholder:"ADDR" help:"Where to listen for telnet, which is clear text, or off (${default})."`
	Folders folders `embed:""`
	Limits  limits  `embed:"" group:"Limits"`
}

// Validate is called by the flag parser.
func (c *serveCommand) Validate() error {
	if c.SSH == off && c.Telnet == off {
		return errors.New("every listener is off")
	}
	return c.Limits.check()
}

func (c *serveCommand) Run() error {
	signalled, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return c.serve(signalled, os.Stdout, slog.New(slog.NewTextHandler(os.Stderr, nil)))
}

// A transport is one way in.
type transport struct {
	name, flag string
	address    address
	// invitation formats a host and a port as what a player types.
	invitation string
	serve      func(context.Context, net.Listener) error

	listener net.Listener
}

// serve runs the server until stop is cancelled or a listener fails.
func (c *serveCommand) serve(stop context.Context, out io.Writer, log *slog.Logger) error {
	server, err := openServer(c, log)
	if err != nil {
		return err
	}
	defer server.close()
	entrance := gate.New(int(c.Limits.MaxConnections), log)
	uploads := &upload.Server{
		LevelsDir: c.Folders.levels(), ClassesDir: c.Folders.classes(),
		Library: server.library, Teachers: server.teachers, Log: log,
	}
	ssh, err := sshserver.New(sshserver.Options{
		HostKeyPath: c.Folders.hostKey(), Handler: server.handle, IsTeacher: server.isTeacher, Files: uploads.Serve,
		Gate: entrance, Limits: c.Limits.ssh(), LineLimits: c.Limits.line(),
	})
	if err != nil {
		return err
	}
	plain := &telnet.Server{Handler: server.handle, Gate: entrance, Limits: c.Limits.line()}

	var open []transport
	for _, t := range []transport{
		{name: "SSH", flag: "--ssh", address: c.SSH, invitation: "ssh -p %[2]s play@%[1]s", serve: ssh.Serve},
		{name: "Telnet", flag: "--telnet", address: c.Telnet, invitation: "telnet %s %s", serve: plain.Serve},
	} {
		if t.address == off {
			continue
		}
		if t.listener, err = net.Listen("tcp", string(t.address)); err != nil {
			return fmt.Errorf("cannot serve %s: %w (choose another address with %s)", t.name, err, t.flag)
		}
		defer t.listener.Close()
		open = append(open, t)
	}
	c.welcome(out, open, ssh.Fingerprint(), server)

	const stopping = line.Reason("The server is stopping. Thanks for playing!")
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	defer context.AfterFunc(stop, func() { cancel(stopping) })()
	var group errgroup.Group
	group.Go(func() error { server.library.Watch(ctx); return nil })
	for _, t := range open {
		group.Go(func() error {
			defer cancel(stopping)
			return t.serve(ctx, t.listener)
		})
	}
	return group.Wait()
}

func (c *serveCommand) welcome(out io.Writer, open []transport, fingerprint string, server *server) {
	fmt.Fprint(out, "Warren is running. To play:\n\n")
	for _, t := range open {
		host, port := reachable(t.listener.Addr())
		fmt.Fprintf(out, "    "+t.invitation+"\n", host, port)
	}
	fmt.Fprintln(out)
	for _, t := range open {
		fmt.Fprintf(out, "%-9s %s\n", t.name, t.listener.Addr())
	}
	fmt.Fprintf(out, "Host key  %s\n", fingerprint)
	fmt.Fprintf(out, "Levels    %s (%d)\n", c.Folders.levels(), len(server.library.Levels()))
	fmt.Fprintf(out, "Data      %s\n", c.Folders.Data)
	if server.teachers.Count() == 0 {
		fmt.Fprint(out, "\nThere is no teacher yet. Make a key with ssh-keygen if you have none, then:\n\n")
		fmt.Fprintf(out, "    warren teacher add --data \"%s\" ~/.ssh/id_ed25519.pub\n", c.Folders.Data)
	}
	fmt.Fprint(out, "\nPress Ctrl-C to stop.\n")
}
