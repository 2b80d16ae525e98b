// Package bots has the screens on which a program plays. The program sends one
// move on each line, and gets exactly one line of JSON, called a frame, in reply.
package bots

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"warren/internal/app"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
	"warren/internal/text/safe"
	"warren/internal/ui/controls"
	"warren/session"
)

// Rooms lets a bot into rooms. An [app.Player] implements it.
type Rooms interface {
	Join(ctx context.Context, code string, role app.Role) (*app.Seat, error)
}

// Screens are one connection's screens for bots.
type Screens struct {
	player controls.Player
	rooms  Rooms
	styles render.Styles
}

// New returns the screens for one player. rooms is nil if there is no server.
func New(player controls.Player, rooms Rooms, styles render.Styles) *Screens {
	return &Screens{player: player, rooms: rooms, styles: styles}
}

// Commands has the one command that a program gives.
var Commands = []controls.Command[*Screens]{
	{Name: "bot", Args: "LEVEL [--OPTION...]", Summary: "As a program: --fog, --no-map, --room CODE, --stay", Run: (*Screens).start},
}

func (sc *Screens) start(s *session.Session, args []string) error {
	flags := controls.NewFlags()
	fog, noMap, code := flags.Bool("fog", false, ""), flags.Bool("no-map", false, ""), flags.String("room", "", "")
	stay := flags.Bool("stay", false, "")
	words, err := controls.Parse(flags, args)
	if err != nil || (len(words) == 0) == (*code == "") { // it needs a level or a room, and not both
		return cmp.Or(err, session.ErrUsage)
	}
	if *stay && *code == "" {
		return safe.Error("--stay keeps a bot in a room, so it needs --room CODE.")
	}
	frames := &frameWriter{session: s, withMap: !*noMap}
	if *code != "" {
		if sc.rooms == nil {
			return safe.Error("Rooms are on a server: give --server.")
		}
		return sc.sit(frames, *code, *fog, *stay)
	}
	entry, err := sc.findLevel(s.Context(), strings.Join(words, " "))
	if err != nil {
		return err
	}
	game, err := sc.player.NewGame(s.Context(), entry, attempt.Terms{Mode: attempt.Solo, Fog: *fog, Bot: true})
	if err == nil {
		sc.playAlone(frames, game)
	}
	return err
}

// findLevel returns the level that has a name. If none has, and the name is a game or a size
// such as maze or maze:41x41, it generates a new level.
func (sc *Screens) findLevel(ctx context.Context, name string) (catalog.Entry, error) {
	entry, err := sc.player.FindLevel(ctx, name, "")
	hasName := func(e catalog.Entry) bool { return catalog.NameKey(path.Base(e.Name)) == catalog.NameKey(name) }
	if err == nil || slices.ContainsFunc(sc.player.Levels(ctx), hasName) { // several may have it
		return entry, err
	}
	if generated, failure := sc.player.FindLevel(ctx, name+":random", ""); failure == nil {
		return generated, nil
	}
	return entry, err
}
