// Package projector shows a room on the wall. Racers can see the wall, so it is
// sent nothing that they may not know.
package projector

import (
	"embed"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/skip2/go-qrcode"

	"warren/internal/app/room"
	"warren/internal/store"
)

//go:embed assets
var assets embed.FS

// Pages serves the rooms of a hub, to whoever has a room's code.
type Pages struct {
	Rooms *room.Hub
	Store *store.Store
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

// A view is one request's look into a room.
type view struct {
	*room.Observer
	changed chan struct{}
}

func (p *Pages) inRoom(serve func(http.ResponseWriter, *http.Request, view)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		changed := make(chan struct{}, 1)
		observer, err := p.Rooms.Observe(r.PathValue("code"), func() {
			select {
			case changed <- struct{}{}:
			default:
			}
		})
		if errors.Is(err, room.ErrOutOfReach) {
			w.Header().Set("Refresh", "2")
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		} else if err != nil {
			turnAway(w, r)
			return
		}
		defer observer.Stop()
		serve(w, r, view{observer, changed})
	}
}

//go:embed missing.html
var missingPage []byte

func turnAway(w http.ResponseWriter, r *http.Request) {
	select {
	case <-time.After(room.WrongCodeWait):
	case <-r.Context().Done():
	}
	w.WriteHeader(http.StatusNotFound)
	_, _ = w.Write(missingPage) // fails only if the browser has gone
}

func servePage(w http.ResponseWriter, r *http.Request, _ view) {
	http.ServeFileFS(w, r, assets, "assets/room.html")
}

func (p *Pages) joinAddress(code string) string {
	return strings.TrimSuffix(p.WebAddress, "/") + "/join/" + code
}

func (p *Pages) serveQR(w http.ResponseWriter, _ *http.Request, v view) {
	const eightPixelsASquare = -8
	picture, err := qrcode.Encode(p.joinAddress(v.Snapshot().Code), qrcode.Medium, eightPixelsASquare)
	if err != nil {
		http.Error(w, "The server's address is too long for a QR code.", http.StatusInternalServerError)
		return
	}
	_, _ = w.Write(picture) // fails only if the browser has gone
}
