// Package play serves the page on which people play in a browser. Each tab runs the
// same session as an SSH client does, with a WebSocket in place of the terminal.
package play

import (
	"container/list"
	"context"
	"crypto/rand"
	"embed"
	"html/template"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"warren/internal/transport/gate"
	"warren/internal/transport/term"
	"warren/internal/web"
)

//go:embed assets
var assets embed.FS

var pageTemplate = template.Must(template.ParseFS(assets, "assets/play.html"))

// Options are what the [Pages] are built from.
type Options struct {
	Handler term.Handler
	Limits  term.Limits
	// MaxTabs limits the sessions. The gate cannot, because a session lasts for a
	// while after its socket has closed. At the limit, the tab that has been closed for
	// longest gives way to a new one. Gate only counts the refusals.
	MaxTabs int
	Gate    *gate.Gate
	// HandshakeTime is how long a new socket has to send its first message.
	HandshakeTime time.Duration
	// PublicHost is the host that browsers connect to, if a proxy hides it from the server.
	PublicHost string
	// SeveralNodes is true if a tab's session may be in another process.
	SeveralNodes bool
	// RevokeToken makes a token stop working, when its browser logs out.
	RevokeToken func(ctx context.Context, token string) error
	Log         *slog.Logger
}

// Pages serve the play page, and run a session for each tab.
type Pages struct {
	options Options
	// ctx is the parent of every session. A request's context would end too soon.
	ctx      context.Context
	sessions sync.WaitGroup
	// idPrefix begins the ID of every tab of this process, so that another process's ID can be told apart.
	idPrefix string

	// mu guards the fields below, and adding to sessions. It is taken before a tab's mu.
	mu      sync.Mutex
	tabs    map[string]*tab // by ID; a socket can attach only to a tab that is here
	closed  list.List       // the tabs that have no socket, oldest first
	stopped bool
}

// New returns the pages. Cancelling ctx ends every session, with the same cause.
func New(ctx context.Context, options Options) *Pages {
	return &Pages{options: options, ctx: ctx, idPrefix: rand.Text()[:8], tabs: map[string]*tab{}}
}

// Routes adds the page, its assets and its socket.
func (p *Pages) Routes(mux *http.ServeMux) {
	page := func(w http.ResponseWriter, r *http.Request) { web.ServePage(w, r, pageTemplate) }
	mux.HandleFunc("GET /{$}", page)
	mux.HandleFunc("GET /join/{code}", page)
	mux.HandleFunc("GET /socket", p.serveSocket)
	mux.Handle("GET /assets/{file}", http.FileServerFS(assets))
}

// Wait refuses any new tabs, and returns when every session has ended.
func (p *Pages) Wait() {
	p.mu.Lock()
	p.stopped = true
	p.mu.Unlock()
	p.sessions.Wait()
}
