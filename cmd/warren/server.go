package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"sync"

	"warren/internal/account"
	"warren/internal/line"
	"warren/internal/presence"
	"warren/internal/room"
	"warren/internal/screens/botplay"
	"warren/internal/screens/profile"
	"warren/internal/screens/solo"
	"warren/internal/screens/together"
	"warren/internal/store"
	"warren/mazes"
	"warren/session"
	"warren/sshserver"
)

// A server is what all sessions share, whatever their transport.
type server struct {
	limits   limits
	library  *mazes.Library
	store    *store.Store
	accounts *account.Accounts
	rooms    *room.Hub
	visits   *presence.Registry
	log      *slog.Logger
	release  func()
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
	secret, err := sshserver.HostSecret(c.Folders.hostKey())
	if err != nil {
		return nil, err
	}
	library, err := mazes.Open(c.Folders.levels(), mazes.Options{Log: log, DailySecret: secret})
	if err != nil {
		return nil, err
	}
	records, err := store.OpenSQLite(context.Background(), c.Folders.database(), log)
	if err != nil {
		return nil, err
	}
	return &server{
		limits: c.Limits, library: library, store: records, accounts: account.New(records),
		rooms: room.NewHub(int(c.Limits.MaxMoves)), visits: presence.NewRegistry(), log: log, release: release,
	}, nil
}

func (sv *server) close() {
	sv.inUse.Lock()
	defer sv.inUse.Unlock()
	sv.rooms.Close()
	if err := sv.store.Close(); err != nil {
		sv.log.Error("cannot close the database", "cause", err)
	}
	sv.release()
}

// handle gives a connection screens of its own, and runs its session.
func (sv *server) handle(ctx context.Context, conn *line.Conn, client line.Client) int {
	sv.inUse.RLock()
	defer sv.inUse.RUnlock()
	log := sv.log.With("transport", client.Transport, "address", client.Address)
	log.Info("session began")
	ctx, visit := sv.visits.Arrive(ctx, client)
	defer visit.Leave()
	defer conn.EndWith(ctx)()

	levels := pace(ctx, sv.library)
	player := &profile.Player{Accounts: sv.accounts, Store: sv.store, Levels: levels, Visit: visit, Client: client, Log: log}
	alone := &solo.Screens{Levels: levels, Records: player, MaxMoves: int(sv.limits.MaxMoves)}
	rooms := &together.Screens{Hub: sv.rooms, Levels: levels, Records: player, Who: player.Who}
	bots := &botplay.Screens{Levels: levels, Records: player, MaxMoves: int(sv.limits.MaxMoves), Hub: sv.rooms, Who: player.Who}
	player.Play, player.Changed, player.Offers = alone.Play, rooms.Renamed, rooms.Offer

	status := session.Run(ctx, conn, session.Options{
		Commands: slices.Concat(alone.Commands(), rooms.Commands(), player.Commands(), bots.Commands()),
		Command:  client.Command,
		Begin:    player.Begin,
		Banner:   player.Banner,
		Log:      log,
	})
	log.Info("session ended", "status", status)
	return status
}
