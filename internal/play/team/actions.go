package team

import (
	"strconv"
	"strings"

	"warren/games"
)

// A team has these verbs besides those of package games. They travel between nodes, so their
// values must not change.
const (
	give games.Verb = iota + 100
	restart
	join
	rest
	leave
)

// Restart takes a player back to the start, as a death does.
var Restart = games.Action{Verb: restart}

// These steps are not a player's to choose. Whoever runs the game plays them.
var (
	// Join brings a player in, or has one who was idle or absent count again.
	Join = games.Action{Verb: join}
	// Rest makes a player idle.
	Rest = games.Action{Verb: rest}
	// Leave takes a player out.
	Leave = games.Action{Verb: leave}
)

// IsChoice reports whether an action is one that a player may ask for.
func IsChoice(action games.Action) bool { return action.Verb < join }

// Give returns the action that hands an item to another player. An action has no field for a
// player, so their number follows the item's letter.
func Give(letter string, to int) games.Action {
	return games.Action{Verb: give, Item: letter + ">" + strconv.Itoa(to)}
}

// gift is the inverse of [Give].
func gift(action games.Action) (letter string, to int) {
	letter, number, _ := strings.Cut(action.Item, ">")
	to, _ = strconv.Atoi(number) // nobody has the number 0
	return letter, to
}

// Restarted is the event of a step that puts the player back at the start.
const Restarted games.Event = "restarted"
