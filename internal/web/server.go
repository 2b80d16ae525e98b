// Package web serves the session to browsers, over a WebSocket.
package web

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"warren/internal/transport/gate"
	"warren/internal/transport/term"
)

//go:embed assets
var assets embed.FS

// Pages load nothing from elsewhere, run no inline script or style, and may not be framed.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

const (
	maxHeaderBytes = 16 << 10
	keepAlive      = time.Minute
	stopGrace      = 2 * time.Second
)

// A Server runs a session for each browser tab.
type Server struct {
	Handler term.Handler
	Gate    *gate.Gate
	Limits  term.Limits
	// MaxTabs bounds the sessions, which outlast their sockets for a while.
	MaxTabs int
	// HandshakeTime is how long a client has to say what it wants.
	HandshakeTime time.Duration
	// PublicHost is the name that browsers use, where a proxy hides it.
	PublicHost string
	// Routes, if set, adds more pages.
	Routes func(*http.ServeMux)
	Log    *slog.Logger

	ctx      context.Context // of Serve, and so of every session
	sessions sync.WaitGroup

	mu   sync.Mutex // guards tabs, and adding to sessions
	tabs map[string]*tab
}

// Serve accepts browsers until ctx is cancelled, which cancels every session
// with the same cause. It returns when they have all ended.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	s.ctx, s.tabs = ctx, map[string]*tab{}
	server := &http.Server{
		Handler:           s.routes(),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: s.HandshakeTime,
		ReadTimeout:       s.HandshakeTime,
		WriteTimeout:      s.Limits.Stall,
		IdleTimeout:       keepAlive,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	full := fmt.Sprintf("HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n%s\n", gate.Full)
	err := server.Serve(s.Gate.Guard(listener, "web", []byte(full)))
	if ctx.Err() != nil && errors.Is(err, net.ErrClosed) {
		err = nil
	}

	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopGrace)
	defer cancel()
	_ = server.Shutdown(grace) // whoever outstays it is cut off next
	_ = server.Close()         // which reports only the listener, closed already
	s.mu.Lock()
	s.MaxTabs = 0 // so that none opens during the wait
	s.mu.Unlock()
	s.sessions.Wait()
	return err
}

func (s *Server) routes() http.Handler {
	play := func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, assets, "assets/play.html") }
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", play)
	mux.HandleFunc("GET /join/{code}", play)
	mux.HandleFunc("GET /socket", s.socket)
	mux.Handle("GET /assets/{file}", http.FileServerFS(assets))
	if s.Routes != nil {
		s.Routes(mux)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer") // an address may hold a replay's ID
		w.Header().Set("Cache-Control", "no-cache")
		mux.ServeHTTP(w, r)
	})
}
