package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/app/teachers"
	"warren/internal/cluster"
	"warren/internal/server/metrics"
	"warren/internal/store"
	"warren/internal/ui/player"
	"warren/mazes"
)

// A server is what all sessions share, whatever their transport.
type server struct {
	limits   limits
	folders  folders
	library  *mazes.Library
	store    *store.Store
	accounts *account.Accounts
	teachers *teachers.File
	rooms    *room.Hub
	visits   *presence.Registry
	node     *cluster.Node // nil on a server of one
	log      *slog.Logger
	release  func()
	stopping atomic.Bool

	figures *metrics.Metrics
	// These hooks lead to figures, and are made once for all sessions.
	playerHooks player.Hooks
	answered    func(time.Duration)

	// inUse is held for reading by each session, so that close waits for its last save.
	inUse sync.RWMutex
}

func openServer(c *serveCommand, log *slog.Logger) (_ *server, err error) {
	if err := os.MkdirAll(c.Folders.Data, 0o700); err != nil {
		return nil, fmt.Errorf("cannot use the data folder: %w", err)
	}
	release, err := c.Folders.hold()
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			release()
		}
	}()
	if err := mazes.Install(c.Folders.levels()); err != nil {
		return nil, err
	}
	secret, err := c.Folders.hostSecret()
	if err != nil {
		return nil, err
	}
	library, err := mazes.Open(c.Folders.levels(), mazes.Options{Log: log, DailySecret: secret})
	if err != nil {
		return nil, err
	}
	records, err := c.Folders.open(context.Background(), log)
	if err != nil {
		return nil, err
	}
	switches, err := records.Switches(context.Background())
	if err != nil {
		return nil, errors.Join(err, records.Close())
	}
	rooms, visits := room.NewHub(int(c.Limits.MaxMoves)), presence.NewRegistry(switches)
	var node *cluster.Node
	if c.NATS != "" {
		node, err = cluster.Join(cluster.Options{
			URL: c.NATS, HostSecret: secret, Store: records, Rooms: rooms, Visits: visits, Library: library, Log: log,
		})
		if err != nil {
			return nil, errors.Join(err, records.Close())
		}
	}
	figures := metrics.New(metrics.Readings{
		Rooms: rooms.Count, StoreErrors: records.Failures, BadLevels: func() int { return len(library.Problems()) },
	})
	return &server{
		limits: c.Limits, folders: c.Folders.folders, library: library, store: records, accounts: account.New(records),
		rooms: rooms, visits: visits, node: node, log: log, release: release,
		teachers: teachers.Open(c.Folders.teachers(), log), figures: figures, answered: figures.Answered,
		playerHooks: player.Hooks{LoggedIn: figures.LoggedIn, Refused: figures.Refused, Played: figures.Played},
	}, nil
}

func (sv *server) isTeacher(fingerprint string) bool {
	_, listed := sv.teachers.Name(fingerprint)
	return listed
}

func (sv *server) close() {
	sv.inUse.Lock()
	defer sv.inUse.Unlock()
	sv.rooms.Close()
	if sv.node != nil {
		sv.node.Close()
	}
	if err := sv.store.Close(); err != nil {
		sv.log.Error("cannot close the database", "cause", err)
	}
	sv.release()
}
