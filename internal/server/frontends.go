package server

import (
	"context"
	"net"

	"warren/internal/transport/gate"
	"warren/internal/transport/telnet"
	"warren/internal/transport/term"
	"warren/internal/ui"
	"warren/internal/ui/sftp"
	"warren/internal/web"
	"warren/internal/web/play"
	"warren/internal/web/projector"
	"warren/internal/web/replay"
	"warren/internal/web/teacher"
	"warren/internal/web/teacher/page"
	"warren/sshserver"
)

// frontends are the servers that players connect to, one for each transport.
type frontends struct {
	ssh      *sshserver.Server
	telnet   *telnet.Server
	web      *web.Server
	tabs     *play.Pages
	sessions *openSessions
}

// newFrontends builds all three servers, even one whose listener is off.
func newFrontends(ctx context.Context, config Config, back *backend, listening listeners) (*frontends, error) {
	services, log := back.services, config.Log
	invite := invitationsFor(listening, config.PublicHost)
	text, err := ui.New(ui.Options{
		Services: services, Games: config.Games, Styles: config.Styles, WebAddress: invite.web, Answered: back.metrics.Answered, Log: log,
	})
	if err != nil {
		return nil, err
	}
	sessions := &openSessions{}
	handler := func(ctx context.Context, conn *term.Conn, client term.Client) int {
		if !sessions.begin() {
			return 1
		}
		defer sessions.end()
		return text.Handle(ctx, conn, client)
	}
	entrance := gate.New(gate.Options{MaxConnections: config.MaxConnections, Metrics: back.metrics, Log: log})

	ssh, err := sshserver.New(sshserver.Options{
		HostKeyPath: config.Data.HostKeyFile(), Handler: handler, Files: sftp.New(services, log).Serve,
		IsTeacher: func(fingerprint string) bool { return services.Teacher(fingerprint).IsTeacher() },
		Gate:      entrance, Limits: config.SSHLimits, LineLimits: config.LineLimits,
	})
	if err != nil {
		return nil, err
	}
	tabs := play.New(ctx, play.Options{
		Handler: handler, Limits: config.LineLimits, MaxTabs: config.MaxConnections, Gate: entrance,
		HandshakeTime: config.SSHLimits.HandshakeTime, PublicHost: config.PublicHost.WithPort,
		SeveralNodes: config.NATS != "", RevokeToken: services.Accounts.RevokeToken, Log: log,
	})
	pages := []web.Pages{
		tabs,
		&projector.Pages{
			Rooms: services.Rooms, Records: services.Records, Styles: config.Styles, SSHCommand: invite.ssh, WebAddress: invite.web,
			PublicHost: config.PublicHost.WithPort, Log: log,
		},
		&replay.Pages{Records: services.Records, Styles: config.Styles, Log: log},
		teacher.New(page.Options{
			Services: services, Games: config.Games, Styles: config.Styles, SSHCommand: invite.ssh, WebAddress: invite.web,
			TLSProxies: config.TLSProxyFrom, Log: log,
		}),
	}
	return &frontends{
		ssh:    ssh,
		telnet: &telnet.Server{Handler: handler, Gate: entrance, Limits: config.LineLimits},
		web: &web.Server{
			Pages: pages, Root: config.PublicHost.Root, Gate: entrance, TLS: listening.webTLS,
			ReadTimeout: config.SSHLimits.HandshakeTime, WriteTimeout: config.LineLimits.Stall, Log: log,
		},
		tabs:     tabs,
		sessions: sessions,
	}, nil
}

// tasks returns a task for each listener that is on, which serves players from it.
func (f *frontends) tasks(listening listeners) []task {
	var tasks []task
	add := func(listener net.Listener, serve func(context.Context, net.Listener) error) {
		if listener != nil {
			tasks = append(tasks, func(ctx context.Context) error { return serve(ctx, listener) })
		}
	}
	add(listening.ssh, f.ssh.Serve)
	add(listening.telnet, f.telnet.Serve)
	add(listening.web, f.web.Serve)
	return tasks
}

// wait returns when every session has ended. Call it after cancelling them.
func (f *frontends) wait() {
	f.tabs.Wait()
	f.sessions.wait()
}
