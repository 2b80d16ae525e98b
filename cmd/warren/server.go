package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"warren/internal/line"
	"warren/internal/screens/solo"
	"warren/mazes"
	"warren/session"
)

// A server is what all sessions share, whatever their transport.
type server struct {
	limits  limits
	library *mazes.Library
	log     *slog.Logger
}

func openServer(c *serveCommand, log *slog.Logger) (*server, error) {
	if err := os.MkdirAll(c.Folders.Data, 0o700); err != nil {
		return nil, fmt.Errorf("cannot use the data folder: %w", err)
	}
	if err := mazes.Install(c.Folders.levels()); err != nil {
		return nil, err
	}
	library, err := mazes.Open(c.Folders.levels(), mazes.Options{Log: log})
	if err != nil {
		return nil, err
	}
	return &server{limits: c.Limits, library: library, log: log}, nil
}

// handle gives a connection screens of its own, and runs its session.
func (sv *server) handle(ctx context.Context, conn *line.Conn, client line.Client) int {
	log := sv.log.With("transport", client.Transport, "address", client.Address)
	log.Info("session began")
	screens := &solo.Screens{Levels: sv.library, MaxMoves: int(sv.limits.MaxMoves)}
	status := session.Run(ctx, conn, session.Options{Commands: screens.Commands(), Command: client.Command, Log: log})
	log.Info("session ended", "status", status)
	return status
}
