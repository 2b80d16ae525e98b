// Package audit writes the log of what teachers do.
package audit

import "log/slog"

// A Log records teachers' actions in the server's log.
type Log struct{ log *slog.Logger }

// New returns an audit log that writes to log.
func New(log *slog.Logger) *Log { return &Log{log} }

// Record logs one command, and whether it succeeded.
//
// A front end calls it once for each command, because the entry holds the
// command as the teacher gave it, even if it was too malformed to reach a service.
func (l *Log) Record(teacher, command, arguments string, err error) {
	l.log.Info("teacher's action", "teacher", teacher, "command", command, "arguments", arguments, "done", err == nil)
}
