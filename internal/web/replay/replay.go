// Package replay serves the page that plays a stored game in a browser.
package replay

import (
	"embed"
	"errors"
	"log/slog"
	"net/http"

	"warren/internal/app/access"
	"warren/internal/app/records"
	"warren/internal/play/render"
	"warren/internal/web"
)

//go:embed assets
var assets embed.FS

// Pages show replays. Nobody is logged in on these pages, so they show only what an
// anonymous visitor may see.
type Pages struct {
	Records *records.Service
	Styles  render.Styles
	Log     *slog.Logger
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

// game finds the replay that a request names. If it cannot be shown, game sends the
// error response and returns false.
func (p *Pages) game(w http.ResponseWriter, r *http.Request) (records.Replay, bool) {
	game, err := p.Records.Replay(r.Context(), access.Actor{}, r.PathValue("id"))
	if errors.Is(err, records.ErrNoReplay) {
		web.Error(w, p.Log, err, http.StatusNotFound)
	} else if err != nil {
		web.Error(w, p.Log, err, http.StatusForbidden)
	}
	return game, err == nil
}

func (p *Pages) serveGame(w http.ResponseWriter, r *http.Request) {
	game, ok := p.game(w, r)
	if !ok {
		return
	}
	w.Header().Set("Content-Type", "application/json")
	out := newJSONWriter(web.Streaming(w), game, p.Styles.Of(game.Entry.Level.Kind()))
	err := game.Stream(r.Context(), out)
	if err == nil {
		err = out.finish()
	}
	if err != nil && out.started {
		panic(http.ErrAbortHandler) // cuts the connection, so that half a replay is not taken for a whole one
	} else if err != nil {
		web.Error(w, p.Log, err, http.StatusServiceUnavailable)
	}
}
