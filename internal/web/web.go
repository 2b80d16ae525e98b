// Package web is the HTTP server for browsers. The packages below it have the pages:
// play runs a text session in a tab, projector shows a room, and replay shows a
// stored game.
package web

import (
	"context"
	"crypto/tls"
	"embed"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"warren/internal/fair"
	"warren/internal/text/safe"
	"warren/internal/transport/gate"
)

// contentPolicy stops pages from loading anything from another site, from running
// inline scripts or styles, and from being put in a frame.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// AllowForms lets the page in a response send forms to this server.
func AllowForms(w http.ResponseWriter) {
	w.Header().Set("Content-Security-Policy", strings.Replace(contentPolicy, "form-action 'none'", "form-action 'self'", 1))
	// With no referrer at all, a browser would hide the form's origin, which the server checks.
	w.Header().Set("Referrer-Policy", "same-origin")
}

const (
	maxHeaderBytes = 16 << 10
	idleTimeout    = time.Minute
	// stopGrace is how long requests have to finish when the server stops.
	stopGrace = 2 * time.Second
)

// sharedAssets are those of the error page, and the painter that every page uses for a board.
//
//go:embed assets
var sharedAssets embed.FS

// SharedRoutes adds the files that several pages load. A [Server] does so by itself.
func SharedRoutes(mux *http.ServeMux) {
	mux.Handle("GET /shared/assets/{file}", http.StripPrefix("/shared", http.FileServerFS(sharedAssets)))
}

// Pages are a group of routes.
type Pages interface {
	Routes(*http.ServeMux)
}

// A Server serves pages on one listener.
type Server struct {
	Pages []Pages
	Root  Root
	Gate  *gate.Gate
	// TLS is nil for plain HTTP.
	TLS *tls.Config
	// ReadTimeout is how long a client has to send its request, and WriteTimeout how
	// long it has to read the response.
	ReadTimeout, WriteTimeout time.Duration
	Log                       *slog.Logger
}

// Serve accepts browsers until ctx is cancelled. It does not wait for WebSockets,
// which the HTTP server has handed over to their handlers.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s.handler(),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ConnContext:       withShare,
		ReadHeaderTimeout: s.ReadTimeout,
		ReadTimeout:       s.ReadTimeout,
		WriteTimeout:      s.WriteTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          log.New(&errorLog{log: s.Log, handshakes: rate.Sometimes{Interval: 10 * time.Second}}, "", 0),
	}
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	full := fmt.Sprintf("HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n%s\n", gate.FullMessage)
	guarded := s.Gate.Guard(listener, "web", []byte(full))
	if s.TLS != nil {
		guarded = tls.NewListener(redirectingListener{guarded}, s.TLS)
	}
	err := server.Serve(guarded)
	if ctx.Err() != nil && errors.Is(err, net.ErrClosed) {
		err = nil
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopGrace)
	defer cancel()
	_ = server.Shutdown(grace) // if the grace period runs out, Close cuts off the rest
	_ = server.Close()         // its only error is about the listener, which is closed already
	return err
}

// An errorLog takes the HTTP server's messages. It thins out failed handshakes, which anyone can cause.
type errorLog struct {
	log        *slog.Logger
	handshakes rate.Sometimes
}

func (l *errorLog) Write(line []byte) (int, error) {
	message := strings.TrimSpace(string(line))
	warn := func() { l.log.Warn(message) }
	if strings.HasPrefix(message, "http: TLS handshake error") {
		l.handshakes.Do(warn)
	} else {
		warn()
	}
	return len(line), nil
}

type shareKey struct{}

// withShare gives an HTTP connection its share of the server, which all its requests use.
func withShare(ctx context.Context, _ net.Conn) context.Context {
	share := fair.NewConnection()
	return context.WithValue(fair.WithConnection(ctx, share), shareKey{}, share)
}

// handler routes requests, and adds the headers that every response must have.
func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	SharedRoutes(mux)
	for _, pages := range s.Pages {
		pages.Routes(mux)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Until the handler returns, its context ends only if the client goes or the server stops.
		share := r.Context().Value(shareKey{}).(*fair.Connection)
		defer context.AfterFunc(r.Context(), share.Disconnect)()

		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer") // a page's address may hold a replay's ID
		w.Header().Set("Cache-Control", "no-cache")
		s.route(mux, w, s.Root.enter(r))
	})
}

// route passes a request to the mux, unless its path has no page, or is untidy, as one that
// ends in a slash is. The mux would redirect some of those itself, but not within the root.
func (s *Server) route(mux *http.ServeMux, w http.ResponseWriter, r *http.Request) {
	if tidy := path.Clean(r.URL.Path); tidy != r.URL.Path {
		// A browser would take //host or /\host for another site. Cleaning the path leaves
		// one slash at its start, and String escapes any backslash.
		target := url.URL{Path: string(s.Root) + tidy, RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, target.String(), http.StatusPermanentRedirect)
		return
	}
	// For any other method, the mux chooses between 404 and 405.
	if _, pattern := mux.Handler(r); pattern == "" && (r.Method == http.MethodGet || r.Method == http.MethodHead) {
		hint := safe.Errorf("Check the address. A room's projector is at %[1]s/room/CODE, and a replay is at %[1]s/replay/ID.", s.Root)
		ErrorPage(w, r, s.Log, Failure{Status: http.StatusNotFound, Heading: "There is no page at this address.", Err: hint})
		return
	}
	mux.ServeHTTP(w, r)
}
