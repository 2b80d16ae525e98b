package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"warren/internal/transport/gate"
	"warren/internal/transport/telnet"
	"warren/internal/ui/upload"
	"warren/internal/web"
	"warren/internal/web/replay"
	"warren/sshserver"
)

type serveCommand struct {
	SSH        address       `default:":2222" env:"WARREN_SSH" placeholder:"ADDR" help:"Where to listen for SSH, or off (${default})."`
	Telnet     address       `default:":2323" env:"WARREN_TELNET" placeholder:"ADDR" help:"Where to listen for telnet, which is clear text, or off (${default})."`
	Web        address       `default:":2280" env:"WARREN_WEB" placeholder:"ADDR" help:"Where to listen for browsers, or off (${default})."`
	Metrics    address       `default:"off" env:"WARREN_METRICS" placeholder:"ADDR" help:"Where to serve /metrics, /healthz and /debug/pprof, which ask for no password (${default})."`
	LogFormat  string        `default:"text" enum:"text,json" env:"WARREN_LOG_FORMAT" placeholder:"FORMAT" help:"How the log is written: text or json (${default})."`
	ProxyFrom  networks      `env:"WARREN_PROXY_FROM" placeholder:"CIDR,..." help:"Networks of load balancers, which must send a PROXY protocol header. Nobody else's is believed."`
	Drain      time.Duration `default:"0s" env:"WARREN_DRAIN" placeholder:"TIME" help:"How long to go on serving after a signal to stop, while /healthz answers 503 (${default})."`
	PublicHost publicHost    `env:"WARREN_PUBLIC_HOST" placeholder:"NAME" help:"The name shown in commands and QR codes. Behind a proxy, give the address of the pages, as in https://NAME."`
	Folders    storage       `embed:""`
	NATS       string        `name:"nats" env:"WARREN_NATS" placeholder:"URL" help:"A NATS server, or several with commas between, which makes this one of several nodes. It needs --database."`
	Limits     limits        `embed:"" group:"Limits"`
}

// Validate is called by the flag parser.
func (c *serveCommand) Validate() error {
	if c.SSH == off && c.Telnet == off && c.Web == off {
		return errors.New("every listener is off")
	}
	if c.Drain < 0 {
		return errors.New("--drain: must be 0s or more")
	}
	if c.NATS != "" && c.Folders.Database == "" {
		return errors.New("--nats: nodes must share a PostgreSQL database, named with --database")
	}
	return c.Limits.check()
}

func (c *serveCommand) Run() error {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(signals)
	return c.serve(signals, os.Stdout, newLog(c.LogFormat, os.Stderr))
}

// A transport is one way in.
type transport struct {
	name, flag string
	address    address
	// invitation spells a host and a port as what a player types.
	invitation func(host, port string) string
	serve      func(context.Context, net.Listener) error

	listener net.Listener
}

// serve runs the server until it is signalled or a listener fails.
func (c *serveCommand) serve(signals <-chan os.Signal, out io.Writer, log *slog.Logger) error {
	server, err := openServer(c, log)
	if err != nil {
		return err
	}
	defer server.close()
	entrance := gate.New(gate.Options{MaxConnections: int(c.Limits.MaxConnections), Log: log, Metrics: server.figures})
	uploads := &upload.Server{
		LevelsDir: c.Folders.levels(), ClassesDir: c.Folders.classes(),
		Library: server.library, Teachers: server.teachers, Log: log,
	}
	if server.node != nil {
		uploads.Changed = server.node.RefreshOthers
	}
	ssh, err := sshserver.New(sshserver.Options{
		HostKeyPath: c.Folders.hostKey(), Handler: server.handle, IsTeacher: server.isTeacher, Files: uploads.Serve,
		Gate: entrance, Limits: c.Limits.ssh(), LineLimits: c.Limits.line(),
	})
	if err != nil {
		return err
	}
	plain := &telnet.Server{Handler: server.handle, Gate: entrance, Limits: c.Limits.line()}
	pages := &web.Server{
		Handler: server.handle, Gate: entrance, Limits: c.Limits.line(), MaxTabs: int(c.Limits.MaxConnections),
		HandshakeTime: time.Duration(c.Limits.HandshakeTimeout), PublicHost: c.PublicHost.withPort, Log: log,
	}

	var open []transport
	for _, t := range []transport{
		{name: "SSH", flag: "--ssh", address: c.SSH, invitation: sshCommand, serve: ssh.Serve},
		{name: "Telnet", flag: "--telnet", address: c.Telnet, invitation: telnetCommand, serve: plain.Serve},
		{name: "Web", flag: "--web", address: c.Web, invitation: c.PublicHost.webAddress, serve: pages.Serve},
	} {
		if t.address == off {
			continue
		}
		if t.listener, err = net.Listen("tcp", string(t.address)); err != nil {
			return fmt.Errorf("cannot serve %s: %w (choose another address with %s)", t.name, err, t.flag)
		}
		defer t.listener.Close()
		t.listener = gate.BehindProxies(t.listener, c.ProxyFrom)
		open = append(open, t)
	}
	var metricsAddress net.Addr
	if c.Metrics != off {
		listener, err := net.Listen("tcp", string(c.Metrics))
		if err != nil {
			return fmt.Errorf("cannot serve metrics: %w (choose another address with --metrics)", err)
		}
		defer server.monitor(listener)()
		metricsAddress = listener.Addr()
	}
	invitations := c.invitations(open)
	pages.Routes = func(mux *http.ServeMux) {
		server.projector(invitations["SSH"], invitations["Web"])(mux)
		(&replay.Pages{Store: server.store, Log: log}).Routes(mux)
	}
	c.welcome(out, open, metricsAddress, ssh.Fingerprint(), server)

	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	var group errgroup.Group
	group.Go(func() error { server.awaitStop(ctx, signals, c.Drain); cancel(goodbye); return nil })
	group.Go(func() error { server.library.Watch(ctx); return nil })
	if server.node != nil {
		group.Go(func() error {
			defer cancel(goodbye)
			return server.node.Hold(ctx)
		})
	}
	for _, t := range open {
		group.Go(func() error {
			defer cancel(goodbye)
			return t.serve(ctx, t.listener)
		})
	}
	return group.Wait()
}
