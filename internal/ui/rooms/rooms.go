// Package rooms has the screens for playing together: finding a room, waiting in
// it, racing or chasing, and the podium.
package rooms

import (
	"cmp"
	"slices"

	"warren/internal/app"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
	"warren/internal/text/safe"
	"warren/internal/ui/controls"
)

// Screens are one connection's screens for rooms.
type Screens struct {
	services *app.Services
	player   *app.Player
	games    catalog.Games
	styles   render.Styles
	// rememberSeat gives a browser the code that takes its seat back, or "" once it has none.
	// It is nil for any other client.
	rememberSeat func(rejoinCode string)

	current   *roomScreen    // nil outside a room
	inLobby   *lobbyScreen   // nil outside a lobby
	returning *pendingReturn // nil unless a browser is waiting for its room
	pass      *newPass       // nil unless a new pass must be kept in view
}

// New returns the screens for one player.
func New(services *app.Services, player *app.Player, games catalog.Games, styles render.Styles, rememberSeat func(rejoinCode string)) *Screens {
	return &Screens{services: services, player: player, games: games, styles: styles, rememberSeat: rememberSeat}
}

// Commands has the commands that lead into a room, and then those that are given in one.
var Commands = slices.Concat(controls.InGroup("Meeting", enteringCommands), controls.InGroup("Room", roomCommands))

var enteringCommands = []controls.Command[*Screens]{
	{Name: "host", Menu: 4, Args: "LEVEL [--OPTION...]", Summary: "Open a room, to race or play --together", Run: (*Screens).host},
	{Name: "join", Menu: 5, Args: "CODE", Summary: "Race in a room", Run: (*Screens).join},
	{Name: "watch", Menu: 6, Args: "CODE|NAME", Summary: "Watch a room, or a player", Run: (*Screens).watch},
	{Name: "rooms", Menu: 7, Args: "[--json]", Summary: "List the open rooms", Run: (*Screens).list},
	{Name: "lobby", Menu: 8, Args: "[CLASS]", Summary: "Meet the others who are here, and chat", Run: (*Screens).lobby},
	{Name: "quick", Menu: 9, Args: "[CLASS]", Summary: "Race now, with whoever comes", Run: (*Screens).quick},
	{Name: "rejoin", Args: "[CODE]", Summary: "Go back to your seat in a room", Run: (*Screens).rejoin},
}

var roomCommands = []controls.Command[*Screens]{
	{Name: "say", Args: "TEXT", Summary: "Talk to the room", Allowed: inRoomOrLobby, Run: (*Screens).say},
	{Name: "give", Args: "ITEM NAME", Summary: "Team: hand an item to a player beside you", Allowed: inTeam, Run: onRoomScreen((*Screens).give)},
	{Name: "standings", Summary: "List everyone in the room", Allowed: inRoom, Run: onRoomScreen((*Screens).standings)},
	{Name: "leave", Summary: "Give up your seat", Allowed: inRoomOrLobby, Run: (*Screens).leave},
	{Name: "start", Args: "[LEVEL]", Summary: "Host: start the countdown", Allowed: inRoom, Run: onRoomScreen((*Screens).start)},
	{Name: "rematch", Args: "[LEVEL]", Summary: "Host: play again, on this level or another", Allowed: inRoom, Run: onRoomScreen((*Screens).start)},
	{Name: "end", Summary: "Host: end the round now", Allowed: inRoom, Run: onRoomScreen((*Screens).end)},
	{Name: "set", Args: "OPTION VALUE", Summary: "Host: rank, limit, fog, reveal, unlisted, chat, target", Allowed: inRoom, Run: onRoomScreen((*Screens).set)},
	{Name: "lock", Summary: "Host: let nobody else in", Allowed: inRoom, Run: onRoomScreen((*Screens).lock)},
	{Name: "unlock", Summary: "Host: let others in again", Allowed: inRoom, Run: onRoomScreen((*Screens).unlock)},
	{Name: "remove", Args: "NAME", Summary: "Host: send someone out", Allowed: inRoom, Run: onRoomScreen((*Screens).remove)},
	{Name: "pull", Summary: "Bring the room's class in again", Allowed: teacherInRoom, Run: onRoomScreen((*Screens).pull)},
}

func inRoom(sc *Screens) error {
	if sc.current == nil {
		return safe.Error("You are not in a room. Type host or join first.")
	}
	return nil
}

func inRoomOrLobby(sc *Screens) error {
	if sc.inLobby != nil {
		return nil
	}
	return inRoom(sc)
}

func teacherInRoom(sc *Screens) error { return cmp.Or(sc.player.Actor().MayTeach(), inRoom(sc)) }
