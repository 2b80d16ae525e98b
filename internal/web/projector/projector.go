// Package projector serves the page that shows a room on a classroom's wall. The
// players can see the wall, so the page is sent nothing that they may not know.
package projector

import (
	"embed"
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"github.com/skip2/go-qrcode"

	"warren/internal/app/records"
	"warren/internal/app/room"
	"warren/internal/web"
)

//go:embed assets
var assets embed.FS

// Pages show a room to anyone who has its code.
type Pages struct {
	Rooms   *room.Hub
	Records *records.Service
	// SSHCommand and WebAddress tell the audience how to get in.
	SSHCommand, WebAddress string
	Log                    *slog.Logger
}

// Routes adds the pages.
func (p *Pages) Routes(mux *http.ServeMux) {
	mux.HandleFunc("GET /room/{code}", p.inRoom(servePage))
	mux.HandleFunc("GET /room/{code}/qr.png", p.inRoom(p.serveQR))
	mux.HandleFunc("GET /room/{code}/events", p.inRoom(p.serveEvents))
	mux.Handle("GET /projector/assets/{file}", http.StripPrefix("/projector", http.FileServerFS(assets)))
}

// A view is one request's observer of a room.
type view struct {
	*room.Observer
	changed chan struct{} // receives a value when the room has a new snapshot
}

// inRoom adapts a handler that needs the room whose code is in the path.
func (p *Pages) inRoom(serve func(http.ResponseWriter, *http.Request, view)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		changed := make(chan struct{}, 1)
		observer, err := p.Rooms.Observe(r.Context(), r.PathValue("code"), func() {
			select {
			case changed <- struct{}{}:
			default:
			}
		})
		if errors.Is(err, room.ErrOutOfReach) {
			w.Header().Set("Refresh", "2")
			web.Error(w, p.Log, err, http.StatusServiceUnavailable)
			return
		} else if err != nil {
			w.WriteHeader(http.StatusNotFound)
			_, _ = w.Write(missingPage) // fails only if the browser has gone
			return
		}
		defer observer.Stop()
		serve(w, r, view{observer, changed})
	}
}

//go:embed missing.html
var missingPage []byte

func servePage(w http.ResponseWriter, r *http.Request, _ view) {
	http.ServeFileFS(w, r, assets, "assets/room.html")
}

func (p *Pages) joinAddress(code string) string {
	return strings.TrimSuffix(p.WebAddress, "/") + "/join/" + code
}

func (p *Pages) serveQR(w http.ResponseWriter, _ *http.Request, v view) {
	const eightPixelsPerModule = -8 // to the library, a negative size is the pixels in each module
	picture, err := qrcode.Encode(p.joinAddress(v.Snapshot().Code), qrcode.Medium, eightPixelsPerModule)
	if err != nil {
		http.Error(w, "The server's address is too long for a QR code.", http.StatusInternalServerError)
		return
	}
	_, _ = w.Write(picture) // fails only if the browser has gone
}
