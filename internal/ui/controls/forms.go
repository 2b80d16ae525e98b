package controls

import (
	"context"

	"warren/internal/transport/term"
	"warren/session"
)

// Forms ask a browser for files. They are the methods of [term.Conn] that screens may use. Package
// session does not offer them, because its exported names are public.
type Forms interface {
	ShowsForms() bool
	OpenForm(form term.Form, receive func(term.Upload) []term.Note)
	CloseForm()
}

type formsKey struct{}

// WithForms returns a context for a session whose screens call [FormsOf].
func WithForms(ctx context.Context, forms Forms) context.Context {
	return context.WithValue(ctx, formsKey{}, forms)
}

// FormsOf returns the forms of a session's client.
func FormsOf(s *session.Session) Forms { return s.Context().Value(formsKey{}).(Forms) }
