// Package local plays games in this process, with no server and nothing stored. It
// runs the same screens as a server does, for "warren play" and "warren bot".
package local

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"warren/games"
	"warren/internal/app/records"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
	"warren/internal/store/datadir"
	"warren/internal/transport/term"
	"warren/internal/ui/bots"
	"warren/internal/ui/controls"
	"warren/internal/ui/solo"
	"warren/session"
)

// Options say which games and levels there are.
type Options struct {
	Games  catalog.Games
	Styles render.Styles
	// Data is where a server on this machine would keep its levels. Nothing is written there.
	Data datadir.Dir
}

// A Player has the levels that a server on this machine would offer. It saves no games.
type Player struct {
	library *catalog.Library
	styles  render.Styles
	// file is a level that was named by its path, if any, and path is that path.
	file catalog.Entry
	path string
}

// Open reads the level folder. If no folder was named and the default one does not
// exist yet, it uses the levels that Warren ships with.
func Open(o Options) (Player, error) {
	if err := o.Styles.Check(o.Games.Kinds()...); err != nil {
		return Player{}, err
	}
	if _, err := os.Stat(o.Data.LevelsDir()); o.Data.Levels == "" && errors.Is(err, os.ErrNotExist) {
		return WithShippedLevels(o.Games, o.Styles), nil
	}
	library, err := catalog.Open(o.Games, o.Data.LevelsDir(), catalog.Options{})
	return Player{library: library, styles: o.Styles}, err
}

// WithShippedLevels returns a player who reads no level folder, and has only the levels that
// Warren ships with or generates.
func WithShippedLevels(table catalog.Games, styles render.Styles) Player {
	return Player{library: catalog.Shipped(table), styles: styles}
}

// WithFile returns a player who can also find one level by the path of its file.
func (p Player) WithFile(path string, level catalog.Entry) Player {
	// A command's arguments are split at spaces and joined again, so do the same to the path.
	p.path, p.file = strings.Join(strings.Fields(path), " "), level
	return p
}

// Levels implements [controls.Player].
func (p Player) Levels(context.Context) []catalog.Entry { return p.library.Levels() }

// FindLevel implements [controls.Player].
func (p Player) FindLevel(_ context.Context, name string, kind games.Kind) (catalog.Entry, error) {
	if level := p.file.Level; level != nil && (name == p.path || name == p.file.Name) && (kind == "" || kind == level.Kind()) {
		return p.file, nil
	}
	return p.library.Find(name, kind)
}

// NewGame implements [controls.Player].
func (Player) NewGame(_ context.Context, level catalog.Entry, terms attempt.Terms) (*attempt.Attempt, error) {
	return attempt.New(level, terms), nil
}

// Solved implements [controls.Player].
func (Player) Solved(context.Context) map[string]int { return nil }

// Play implements [controls.Player]. A local game has no limit on moves.
func (Player) Play(game *attempt.Attempt) *records.Solo {
	return records.NewSolo(game, unrecorded{}, 0)
}

// unrecorded is a [records.Player] whose games are thrown away.
type unrecorded struct{}

func (unrecorded) Checkpoint(attempt.Record)                            {}
func (unrecorded) Save(context.Context, attempt.Record) records.Receipt { return records.Receipt{} }
func (unrecorded) IsGuest() bool                                        { return true }
func (unrecorded) MayMove() error                                       { return nil }
func (unrecorded) OfflineFor() time.Duration                            { return 0 }
func (unrecorded) PausedFor() time.Duration                             { return 0 }

// BotSession returns the options for a session that runs one bot command.
func (p Player) BotSession(command string) session.Options {
	return sessionOptions(bots.Commands, bots.New(p, nil, p.styles), command)
}

func sessionOptions[Screens any](commands []controls.Command[Screens], screens Screens, command string) session.Options {
	table := controls.Bind(commands, func(*session.Session) Screens { return screens })
	return session.Options{Commands: func() []session.Command { return table }, Command: command}
}

// PlayOnTerminal runs a session on standard input and output, and returns its exit
// status. level is a level's name or path. If it is empty, the session shows the menu.
func PlayOnTerminal(ctx context.Context, o Options, level string) (status int, err error) {
	player, err := Open(o)
	if err != nil {
		return 0, err
	}
	command := ""
	if level != "" {
		command = "play " + level
		reports := o.Games.Check(level)
		if len(reports) == 1 && reports[0].Err == nil {
			player = player.WithFile(level, reports[0].Entry)
		} else if info, err := os.Stat(level); err == nil && !info.IsDir() {
			return 0, reports[0].Err
		}
	}
	conn, restore, err := openTerminal(ctx)
	if err != nil {
		return 0, err
	}
	defer restore()
	screens := solo.New(player, solo.NewSetup(o.Games, o.Styles))
	options := sessionOptions(solo.Commands(o.Styles), screens, command)
	options.Otherwise, options.Complete = screens.PlayByName, screens.Complete
	return conn.Serve(ctx, func(ctx context.Context, conn *term.Conn, _ term.Client) int {
		return session.Run(ctx, conn, options)
	}, term.Client{}), nil
}
