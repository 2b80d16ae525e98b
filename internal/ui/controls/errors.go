package controls

import (
	"context"
	"errors"
	"log/slog"

	"warren/internal/text/safe"
	"warren/session"
)

// errGeneral is what a player is told of an error that is not safe to show. Nearly
// all such errors come from the database.
const errGeneral = safe.Error("The server cannot reach its records just now. You can still play.")

type logKey struct{}

// WithLog returns a context for a session whose unexpected errors go to log.
// Without it, they go to the default logger.
func WithLog(ctx context.Context, log *slog.Logger) context.Context {
	return context.WithValue(ctx, logKey{}, log)
}

// Explain returns the error to show a player in place of err. A [safe.Error] and
// [session.ErrUsage] are shown as they are. Any other error is logged, and replaced
// with a general sentence.
func Explain(s *session.Session, err error) error { return ExplainAs(s, err, errGeneral) }

// ExplainAs is like [Explain], with a different general sentence.
func ExplainAs(s *session.Session, err error, general safe.Error) error {
	if err == nil || errors.Is(err, session.ErrUsage) {
		return err
	}
	if message, ok := safe.As(err); ok {
		return message
	}
	if !errors.Is(err, context.Canceled) { // which means only that the player has gone
		log, ok := s.Context().Value(logKey{}).(*slog.Logger)
		if !ok {
			log = slog.Default()
		}
		log.Error("a command failed", "cause", err)
	}
	return general
}

// Warn shows an error that happened outside a command, as [Explain] words it.
func Warn(s *session.Session, err error) { s.Warn(Explain(s, err).Error()) }
