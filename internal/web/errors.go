package web

import (
	"context"
	_ "embed"
	"errors"
	"html/template"
	"log/slog"
	"net/http"

	"warren/internal/fair"
	"warren/internal/text/safe"
)

var (
	//go:embed error.html
	errorHTML     string
	errorTemplate = template.Must(template.New("error").Parse(errorHTML))
)

// errorPageHeader marks an error page as Warren's own, so that retry.js can tell it from a proxy's.
const errorPageHeader = "Warren-Error-Page"

// A Failure is the answer to a request that has failed.
type Failure struct {
	// Err is shown if it is a [safe.Error]. Any other error is logged, and the browser gets a
	// general sentence. In that case, and if the server is busy, the other fields are not used.
	Err    error
	Status int
	// Heading comes before the error's text on a page, and Advice, if there is any, after it.
	Heading, Advice string
}

// Error answers a program or a script, with the error as plain text.
func Error(w http.ResponseWriter, log *slog.Logger, f Failure) {
	f = f.prepare(w.Header(), log)
	http.Error(w, f.Err.Error(), f.Status)
}

// ErrorPage answers a person, with a page. If the status is 503, a page that is not the answer to a form
// reloads itself once the server has another answer.
func ErrorPage(w http.ResponseWriter, r *http.Request, log *slog.Logger, f Failure) {
	f = f.prepare(w.Header(), log)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set(errorPageHeader, "1")
	w.WriteHeader(f.Status)
	_ = errorTemplate.Execute(w, struct { // fails only if the browser has gone
		Failure
		Root    Root
		Retries bool
	}{f, RootOf(r), f.Status == http.StatusServiceUnavailable && r.Method == http.MethodGet})
}

// prepare returns the failure as it may be shown, with a [safe.Error]. It also tells the
// client when to try again, if the failure will pass.
func (f Failure) prepare(header http.Header, log *slog.Logger) Failure {
	temporary := func(message error) Failure {
		return Failure{Err: message, Status: http.StatusServiceUnavailable, Heading: "This page cannot be shown just now."}
	}
	message, isSafe := safe.As(f.Err)
	switch {
	// A context is cancelled when the browser has gone, or the server is stopping.
	case errors.Is(f.Err, context.Canceled), errors.Is(f.Err, fair.ErrBusy):
		f = temporary(fair.ErrBusy)
	case isSafe:
		f.Err = message
	default:
		log.Error("a web request failed", "cause", f.Err)
		f = temporary(safe.Error("The server cannot reach its records just now."))
	}
	if f.Status == http.StatusServiceUnavailable {
		header.Set("Retry-After", "5")
	}
	return f
}
