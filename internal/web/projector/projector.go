// Package projector serves the page that shows a room on a classroom's wall. The
// players can see the wall, so the page is sent nothing that they may not know.
package projector

import (
	"embed"
	"errors"
	"html/template"
	"log/slog"
	"net/http"
	"strings"

	"github.com/skip2/go-qrcode"

	"warren/internal/app/records"
	"warren/internal/app/room"
	"warren/internal/play/render"
	"warren/internal/text/safe"
	"warren/internal/web"
)

//go:embed assets
var assets embed.FS

var pageTemplate = template.Must(template.ParseFS(assets, "assets/room.html"))

// errCodeExpired replaces [room.ErrNoRoom], which tells a player what to type.
const errCodeExpired = safe.Error("A code is four letters, and lasts until its room closes.")

// Pages show a room to anyone who has its code.
type Pages struct {
	Rooms   *room.Hub
	Records *records.Service
	Styles  render.Styles
	// SSHCommand and WebAddress tell the audience how to get in.
	SSHCommand, WebAddress string
	// PublicHost is the host that browsers connect to, if a proxy hides it from the server.
	PublicHost string
	Log        *slog.Logger
}

// Routes adds the pages.
func (p *Pages) Routes(mux *http.ServeMux) {
	mux.HandleFunc("GET /room/{code}", p.servePage)
	mux.HandleFunc("GET /room/{code}/qr.png", p.inRoom(p.serveQR))
	mux.HandleFunc("GET /room/{code}/events", p.inRoom(p.serveEvents))
	mux.HandleFunc("GET /room/{code}/socket", p.serveSocket)
	mux.Handle("GET /projector/assets/{file}", http.StripPrefix("/projector", http.FileServerFS(assets)))
}

func (p *Pages) servePage(w http.ResponseWriter, r *http.Request) {
	v, err := p.observe(r.Context(), r.PathValue("code"))
	switch {
	case errors.Is(err, room.ErrNoRoom):
		web.ErrorPage(w, r, p.Log, web.Failure{Status: http.StatusNotFound, Heading: "There is no room with that code.", Err: errCodeExpired})
	case err != nil:
		web.ErrorPage(w, r, p.Log, web.Failure{Status: http.StatusServiceUnavailable, Heading: "Reconnecting…", Err: err})
	default:
		v.Stop()
		web.ServePage(w, r, pageTemplate)
	}
}

// inRoom adapts the handler of a route for programs, which needs the room whose code is in the path.
func (p *Pages) inRoom(serve func(http.ResponseWriter, *http.Request, view)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v, err := p.observe(r.Context(), r.PathValue("code"))
		switch {
		case errors.Is(err, room.ErrNoRoom):
			web.Error(w, p.Log, web.Failure{Status: http.StatusNotFound, Err: err})
		case err != nil:
			web.Error(w, p.Log, web.Failure{Status: http.StatusServiceUnavailable, Err: err})
		default:
			defer v.Stop()
			serve(w, r, v)
		}
	}
}

func (p *Pages) joinAddress(code string) string {
	return strings.TrimSuffix(p.WebAddress, "/") + "/join/" + code
}

func (p *Pages) serveQR(w http.ResponseWriter, _ *http.Request, v view) {
	const eightPixelsPerModule = -8 // to the library, a negative size is the pixels in each module
	snapshot := v.Snapshot()
	address := p.joinAddress(snapshot.Code)
	if snapshot.Settings.Class != "" {
		address += "#login" // a new name would be in no class, so the page asks for a pass first
	}
	picture, err := qrcode.Encode(address, qrcode.Medium, eightPixelsPerModule)
	if err != nil {
		http.Error(w, "The server's address is too long for a QR code.", http.StatusInternalServerError)
		return
	}
	_, _ = w.Write(picture) // fails only if the browser has gone
}
