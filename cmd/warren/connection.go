package main

import (
	"context"
	"log/slog"
	"slices"

	"warren/internal/line"
	"warren/internal/presence"
	"warren/internal/screens/botplay"
	"warren/internal/screens/profile"
	"warren/internal/screens/solo"
	"warren/internal/screens/teach"
	"warren/internal/screens/together"
	"warren/session"
)

// handle runs one connection's session, whatever its transport.
func (sv *server) handle(ctx context.Context, conn *line.Conn, client line.Client) int {
	sv.inUse.RLock()
	defer sv.inUse.RUnlock()
	log := sv.log.With("transport", client.Transport, "address", client.Address)
	log.Info("session began")
	ctx, visit := sv.visits.Arrive(ctx, conn, client)
	defer visit.Leave()
	defer conn.EndWith(ctx)()

	status := session.Run(ctx, conn, sv.screens(ctx, client, visit, log))
	log.Info("session ended", "status", status)
	return status
}

// screens gives a connection screens of its own, and ties them together.
func (sv *server) screens(ctx context.Context, client line.Client, visit *presence.Visit, log *slog.Logger) session.Options {
	levels := pace(ctx, sv.library)
	desk := &teach.Desk{
		Teacher: func() (string, bool) { return "a teacher", client.AsTeacher },
		Store:   sv.store, Accounts: sv.accounts, Visits: sv.visits, Levels: sv.library,
		ClassesDir: sv.folders.classes(), Log: log,
	}
	player := &profile.Player{
		Accounts: sv.accounts, Store: sv.store, Levels: levels, Visit: visit, Client: client, Log: log,
		IsTeacher: func() bool { return desk.Allowed() == nil },
	}
	alone := &solo.Screens{Levels: levels, Records: player, MaxMoves: int(sv.limits.MaxMoves)}
	rooms := &together.Screens{Hub: sv.rooms, Levels: levels, Records: player, Who: player.Who}
	bots := &botplay.Screens{Levels: levels, Records: player, MaxMoves: int(sv.limits.MaxMoves), Hub: sv.rooms, Who: player.Who}
	player.Play, player.Changed, player.Pull = alone.Play, rooms.Renamed, rooms.Pull
	player.Offers = func(*session.Session) []line.Line { return rooms.Offer() }

	return session.Options{
		Commands: slices.Concat(alone.Commands(), rooms.Commands(), player.Commands(), bots.Commands(), desk.Commands()),
		Command:  client.Command,
		Begin:    player.Begin,
		Banner:   player.Banner,
		Update:   player.Obey,
		Paused:   visit.Paused,
		Log:      log,
	}
}
