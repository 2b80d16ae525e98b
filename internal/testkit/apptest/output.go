package apptest

import (
	"strings"
	"sync"
)

// A Log holds what the services have logged, in the format of [log/slog.TextHandler].
// It is safe for concurrent use.
type Log struct {
	mu   sync.Mutex // guards text
	text strings.Builder
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Metrics lists what the services have counted.
type Metrics struct {
	Logins int
	// Outcomes has an entry for each game, and Refusals one for each client that was turned away.
	Outcomes, Refusals []string
}

// LoggedIn implements [warren/internal/app.Metrics].
func (m *Metrics) LoggedIn() { m.Logins++ }

// Played implements [warren/internal/app.Metrics].
func (m *Metrics) Played(outcome string) { m.Outcomes = append(m.Outcomes, outcome) }

// Refused implements [warren/internal/app.Metrics].
func (m *Metrics) Refused(cause string) { m.Refusals = append(m.Refusals, cause) }
