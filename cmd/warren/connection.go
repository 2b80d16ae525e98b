package main

import (
	"context"
	"log/slog"
	"slices"

	"warren/internal/app/presence"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
	"warren/internal/ui/bots"
	"warren/internal/ui/player"
	"warren/internal/ui/rooms"
	"warren/internal/ui/solo"
	"warren/internal/ui/student"
	"warren/internal/ui/teacher"
	"warren/session"
)

// handle runs one connection's session, whatever its transport.
func (sv *server) handle(ctx context.Context, conn *term.Conn, client term.Client) int {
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
func (sv *server) screens(ctx context.Context, client term.Client, visit *presence.Visit, log *slog.Logger) session.Options {
	desk := &teacher.Desk{
		Teacher: func() (string, bool) {
			if !client.AsTeacher {
				return "", false
			}
			return sv.teachers.Name(client.Key)
		},
		Store: sv.store, Accounts: sv.accounts, Visits: sv.visits, Levels: sv.library,
		Problems: sv.library.Problems, ClassesDir: sv.folders.classes(), Log: log,
	}
	player := &player.Player{
		Accounts: sv.accounts, Store: sv.store, Visit: visit, Client: client, Log: log, Hooks: &sv.playerHooks,
		IsTeacher: func() bool { return desk.Allowed() == nil },
	}
	enrolment := &student.Enrolment{Store: sv.store, Who: player.Who, Reload: player.Reload, Log: log}
	tasks := &student.Tasks{
		Library: sv.library, Store: sv.store, Who: player.Who, Standing: player.Standing,
		IsTeacher: player.IsTeacher, Context: ctx, Log: log,
	}
	levels, maxMoves := pace(ctx, tasks), int(sv.limits.MaxMoves)
	alone := &solo.Screens{Levels: levels, Records: player, MaxMoves: maxMoves, PausedFor: visit.PausedFor}
	rooms := &rooms.Screens{
		Hub: sv.rooms, Levels: levels, Records: player, Who: player.Who, School: school{desk, player}, Partial: sv.visits.Partial,
	}
	bots := &bots.Screens{
		Levels: levels, Records: player, MaxMoves: maxMoves, PausedFor: visit.PausedFor, Hub: sv.rooms, Member: rooms.Member,
	}
	player.Levels, player.Play, player.Pull = levels, alone.Play, rooms.Pull
	player.Changed = func() { rooms.Changed(); bots.Changed() }
	player.Offers = func(s *session.Session) []styled.Line { return append(rooms.Offer(), tasks.Offer(s)...) }

	commands := func() []session.Command {
		playing := slices.Concat(alone.Commands(), rooms.Commands(), bots.Commands(), player.RecordCommands(), tasks.Commands())
		return slices.Concat(behind(player.Admitted, playing), player.NameCommands(), enrolment.Commands(), desk.Commands())
	}
	return session.Options{
		Commands: commands,
		Command:  client.Command,
		Begin:    player.Begin,
		Banner:   player.Banner,
		Update:   player.Obey,
		Paused:   visit.Paused,
		Answered: sv.answered,
		Log:      log,
	}
}

// school is what rooms need of teachers, and of what they decided.
type school struct {
	*teacher.Desk
	*player.Player
}

// behind refuses commands while a guard does.
func behind(guard func() error, commands []session.Command) []session.Command {
	for i, command := range commands {
		run := command.Run
		commands[i].Run = func(s *session.Session, args []string) error {
			if err := guard(); err != nil {
				return err
			}
			return run(s, args)
		}
	}
	return commands
}
