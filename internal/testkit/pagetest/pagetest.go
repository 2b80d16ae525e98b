// Package pagetest serves the teachers' pages for a test, over HTTP and on the real services.
// Use it from a package whose name ends in _test, since it imports every area of the pages.
package pagetest

import (
	"context"
	"log/slog"
	"net"
	"testing"

	"warren/internal/play/catalog"
	"warren/internal/play/render"
	"warren/internal/testkit/apptest"
	"warren/internal/transport/gate"
	"warren/internal/web"
	"warren/internal/web/teacher"
	"warren/internal/web/teacher/page"
)

// A Site is the teachers' pages on a test's server.
type Site struct {
	*apptest.Server
	// Address is such as http://127.0.0.1:1234.
	Address string
	Options page.Options

	tb testing.TB
	// tokens holds the log-ins that As has made, by the teacher's name.
	tokens map[string]string
}

// New starts a server with the pages. It is stopped when the test ends.
func New(tb testing.TB) *Site {
	tb.Helper()
	return NewWith(tb, func(o page.Options, server *web.Server) { server.Pages = []web.Pages{teacher.New(o)} })
}

// NewWith is like New, but leaves it to setUp to give the web server its pages.
func NewWith(tb testing.TB, setUp func(page.Options, *web.Server)) *Site {
	tb.Helper()
	listener := apptest.Must(net.Listen("tcp", "127.0.0.1:0"))(tb)
	s := &Site{Server: apptest.New(tb), Address: "http://" + listener.Addr().String(), tb: tb, tokens: map[string]string{}}
	log := slog.New(slog.NewTextHandler(tb.Output(), nil))
	s.Options = page.Options{
		Services: s.Services, Games: catalog.Default(), Styles: render.DefaultStyles(),
		SSHCommand: "ssh play@localhost", WebAddress: s.Address, Log: log,
	}
	server := &web.Server{Gate: gate.New(gate.Options{Log: log}), Log: log}
	setUp(s.Options, server)

	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- server.Serve(ctx, listener) }()
	tb.Cleanup(func() {
		stop()
		apptest.Check(tb, <-stopped)
	})
	return s
}

// As returns a browser in which a teacher of the test's server is logged in.
func (s *Site) As(teacher *apptest.Client) *Browser {
	s.tb.Helper()
	name := teacher.Actor().Teacher
	if s.tokens[name] == "" { // a second invitation would end the first log-in
		s.tokens[name] = s.InvitedTeacher(name, false).Token
	}
	return s.WithToken(s.tokens[name])
}
