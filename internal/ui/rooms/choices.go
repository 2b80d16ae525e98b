package rooms

import (
	"slices"

	"warren/games"
	"warren/internal/app"
	"warren/internal/app/room"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
)

// This file has the buttons of a room's screen.

var leaveChoice = styled.Choice{Label: "Leave", Input: "leave", Minor: true}

func chatChoice(seat *app.Seat) []styled.Choice {
	if seat.Snapshot.Settings.NoChat || seat.MaySpeak() != nil {
		return nil
	}
	return []styled.Choice{{Label: "Chat", Input: "say ", Unfinished: true}}
}

func (r *roomScreen) choices() []styled.Choice {
	var choices []styled.Choice
	switch phase := r.seat.Snapshot.Phase; {
	case phase == room.Racing:
		return r.roundChoices()
	case phase == room.Finished && r.isQuick():
		choices = []styled.Choice{{Label: "Race again", Main: true}}
	case !phase.Underway() && r.seat.MayRun() && !r.isQuick():
		choices = r.hostChoices()
	}
	return slices.Concat(choices, chatChoice(r.seat), []styled.Choice{leaveChoice})
}

// roundChoices keeps Leave under More while the player can move, so that a hurried tap does not cost them their seat.
func (r *roomScreen) roundChoices() (choices []styled.Choice) {
	more := []styled.Choice{{Label: "Standings", Input: "standings"}}
	if view, _ := r.seat.View(); r.canMove() {
		choices = controls.GameChoices(r.style(), view)
		if r.isTarget() {
			choices = append(choices, styled.Choice{Label: "Stay", Input: "stay", Main: true})
		}
		if r.isTeam() {
			choices = append(choices, controls.Group("Give", r.giftChoices(view))...)
			more = append(more, styled.Choice{Label: "Go back to the start", Input: "restart"})
		}
	}
	if r.seat.MayRun() && !r.isQuick() {
		more = append(more, styled.Choice{Label: "End the round", Input: "end"})
	}
	if r.canMove() {
		return slices.Concat(choices, chatChoice(r.seat), controls.Group("More", append(more, leaveChoice)))
	}
	return slices.Concat(chatChoice(r.seat), controls.Group("More", more), []styled.Choice{leaveChoice})
}

// giftChoices offers each carried item, and then each teammate to give it to.
func (r *roomScreen) giftChoices(view games.View) (choices []styled.Choice) {
	if view.Inventory == nil {
		return nil
	}
	for _, gift := range controls.ItemChoices("give", view.Inventory.Carried) {
		choices = append(choices, controls.Group(gift.Label, r.playerChoices(gift.Input, r.seat.Number()))...)
	}
	return choices
}

// playerChoices returns a button for each player but the one in a seat, which adds their name to a command.
func (r *roomScreen) playerChoices(command string, except int) (choices []styled.Choice) {
	for _, player := range r.seat.Snapshot.Players {
		if player.Seat != except {
			choices = append(choices, styled.Choice{Label: labelOf(player), Input: command + " " + player.Name})
		}
	}
	return choices
}

// hostChoices returns what the host can do between rounds.
func (r *roomScreen) hostChoices() []styled.Choice {
	snapshot := r.seat.Snapshot
	start := styled.Choice{Label: "Start", Input: "start", Main: true}
	if snapshot.Phase == room.Finished {
		start.Label = "Rematch"
	}
	return slices.Concat([]styled.Choice{start}, controls.Group("Other level", r.levelChoices()), controls.Group("Settings", r.settingChoices()))
}

// levelsInGroup is the most levels that a host is shown at once. A longer list is split into groups.
const levelsInGroup = 30

// levelChoices offers to start on another level. The list is made once for each round, since a
// screen's choices are asked for at every tick.
func (r *roomScreen) levelChoices() []styled.Choice {
	if r.otherLevels == nil && !r.seat.Snapshot.Chase {
		var levels []styled.Choice
		for _, entry := range r.screens.player.Levels(r.session.Context()) {
			levels = append(levels, styled.Choice{Label: entry.Name, Input: "start " + entry.Name})
		}
		r.otherLevels = append([]styled.Choice{{Label: "Random", Input: "start random"}}, inGroups(levels)...)
	}
	return r.otherLevels
}

// inGroups splits a long list of levels into groups, each named after its first and last.
func inGroups(levels []styled.Choice) (groups []styled.Choice) {
	if len(levels) <= levelsInGroup {
		return levels
	}
	for part := range slices.Chunk(levels, levelsInGroup) {
		groups = append(groups, controls.Group(part[0].Label+" to "+part[len(part)-1].Label, part)...)
	}
	return groups
}

func (r *roomScreen) settingChoices() []styled.Choice {
	snapshot := r.seat.Snapshot
	either := func(isOn bool, turnOff, turnOn styled.Choice) styled.Choice {
		if isOn {
			return turnOff
		}
		return turnOn
	}
	choices := []styled.Choice{
		either(snapshot.Settings.Locked, styled.Choice{Label: "Unlock the room", Input: "unlock"}, styled.Choice{Label: "Lock the room", Input: "lock"}),
		either(snapshot.Settings.NoChat, styled.Choice{Label: "Turn chat on", Input: "set chat on"}, styled.Choice{Label: "Turn chat off", Input: "set chat off"}),
	}
	switch {
	case snapshot.Chase:
		choices = append(choices, controls.Group("Choose the target", r.playerChoices("set target", 0))...)
	case !r.isTeam():
		choices = append(choices, either(snapshot.Settings.Ranking == room.ByMoves,
			styled.Choice{Label: "Rank by time", Input: "set rank time"}, styled.Choice{Label: "Rank by moves", Input: "set rank moves"}))
		if r.style().Corridors {
			choices = append(choices, either(snapshot.Settings.Fog,
				styled.Choice{Label: "Turn fog off", Input: "set fog off"}, styled.Choice{Label: "Turn fog on", Input: "set fog on"}))
		}
	}
	return append(choices, controls.Group("Remove a player", r.playerChoices("remove", r.seat.Number()))...)
}
