// Package replay plays a stored game in a browser.
package replay

import (
	"embed"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"warren/internal/store"
	"warren/internal/text/styled"
)

//go:embed assets
var assets embed.FS

// Pages serves the replays in a store. Whoever has an ID may watch it.
type Pages struct {
	Store *store.Store
	Log   *slog.Logger
}

// Routes adds the pages.
func (p *Pages) Routes(mux *http.ServeMux) {
	mux.HandleFunc("GET /replay/{id}", func(w http.ResponseWriter, r *http.Request) {
		if _, ok := p.game(w, r); ok {
			http.ServeFileFS(w, r, assets, "assets/replay.html")
		}
	})
	mux.HandleFunc("GET /replay/{id}/game.json", p.serveGame)
	mux.Handle("GET /replays/assets/{file}", http.StripPrefix("/replays", http.FileServerFS(assets)))
}

// game answers the request itself where there is none to show.
func (p *Pages) game(w http.ResponseWriter, r *http.Request) (store.Game, bool) {
	game, err := p.Store.Game(r.Context(), strings.ToLower(styled.Clean(r.PathValue("id"))))
	private := false
	if err == nil {
		private, err = p.Store.ReplaysPrivate(r.Context(), game.Entry.Name, time.Now())
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		http.Error(w, "There is no replay with that ID.", http.StatusNotFound)
	case err != nil:
		p.Log.Error("cannot read a replay", "cause", err)
		http.Error(w, "The server cannot reach its records just now.", http.StatusServiceUnavailable)
	case private:
		http.Error(w, "That level is an assignment, so its replays are private until it is due.", http.StatusForbidden)
	}
	return game, err == nil && !private
}

func (p *Pages) serveGame(w http.ResponseWriter, r *http.Request) {
	if game, ok := p.game(w, r); ok {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(shoot(game)) // fails only if the browser has gone
	}
}
