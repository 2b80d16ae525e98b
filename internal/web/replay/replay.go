// Package replay serves the page that plays a stored game in a browser.
package replay

import (
	"embed"
	"errors"
	"html/template"
	"log/slog"
	"net/http"

	"warren/internal/app/access"
	"warren/internal/app/records"
	"warren/internal/play/render"
	"warren/internal/web"
)

//go:embed assets
var assets embed.FS

var pageTemplate = template.Must(template.ParseFS(assets, "assets/replay.html"))

// Pages show replays. Nobody is logged in on their own routes, which show only what an
// anonymous visitor may see.
type Pages struct {
	Records *records.Service
	Styles  render.Styles
	Log     *slog.Logger
}

// Routes adds the pages.
func (p *Pages) Routes(mux *http.ServeMux) {
	mux.HandleFunc("GET /replay/{id}", func(w http.ResponseWriter, r *http.Request) { p.ServePage(w, r, access.Actor{}) })
	mux.HandleFunc("GET /replay/{id}/game.json", func(w http.ResponseWriter, r *http.Request) { p.ServeGame(w, r, access.Actor{}) })
	mux.Handle("GET /replays/assets/{file}", http.StripPrefix("/replays", http.FileServerFS(assets)))
}

// refusal describes an error from [records.Service.Replay].
func refusal(err error) web.Failure {
	failure := web.Failure{Status: http.StatusForbidden, Heading: "This replay is private.", Err: err}
	switch {
	case errors.Is(err, records.ErrNoReplay):
		failure.Status, failure.Heading = http.StatusNotFound, "This replay was not found."
		failure.Advice = "Check that you copied the whole link."
	case errors.Is(err, records.ErrUnlistedReplay):
		failure.Advice = "If the game is yours, log in and use the replay command."
	case errors.Is(err, records.ErrHeldReplay):
		failure.Advice = "It stays private for as long as the teacher holds the level back. " +
			"If the game is yours, log in and use the replay command."
	}
	return failure
}

// ServePage answers a route that has an {id} with the page of that replay, if the actor may see it.
// The page fetches its own address with /game.json added, which must reach [Pages.ServeGame].
func (p *Pages) ServePage(w http.ResponseWriter, r *http.Request, actor access.Actor) {
	if _, err := p.Records.Replay(r.Context(), actor, r.PathValue("id")); err != nil {
		web.ErrorPage(w, r, p.Log, refusal(err))
		return
	}
	web.ServePage(w, r, pageTemplate)
}

// ServeGame is like [Pages.ServePage], for the game as JSON.
func (p *Pages) ServeGame(w http.ResponseWriter, r *http.Request, actor access.Actor) {
	game, err := p.Records.Replay(r.Context(), actor, r.PathValue("id"))
	if err != nil {
		web.Error(w, p.Log, refusal(err))
		return
	}
	w.Header().Set("Content-Type", "application/json")
	out := newJSONWriter(web.Streaming(w), game, p.Styles.Of(game.Entry.Level.Kind()))
	if err = game.Stream(r.Context(), out); err == nil {
		err = out.finish()
	}
	if err != nil && out.started {
		panic(http.ErrAbortHandler) // cuts the connection, so that half a replay is not taken for a whole one
	} else if err != nil {
		web.Error(w, p.Log, web.Failure{Status: http.StatusServiceUnavailable, Err: err})
	}
}
