package team

import (
	"cmp"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/play/adventure"
	"warren/internal/play/render"
	"warren/internal/text/styled"
)

// maxListed is how many names a sentence holds before it counts the rest.
const maxListed = 5

// name returns a player's name. Guests and forgotten players have none in a stored game.
func (g *Game) name(number int) string {
	return cmp.Or(g.Names[number], "Player "+strconv.Itoa(number))
}

// mention returns an item of the level as a sentence refers to it.
func (g *Game) mention(letter string) string {
	holding := g.level.Start().(sharedWorld).Amid(0, map[string]int{letter: carried}, nil)
	return adventure.Mention(holding.View(games.ViewOptions{}).Inventory.Carried[0])
}

// List joins names for a sentence. It counts those for which there is no space.
func List(names []string) string {
	if len(names) > maxListed+1 {
		names = append(names[:maxListed:maxListed], render.Count(len(names)-maxListed, "other"))
	}
	return styled.List(names, "and")
}

// company says who else is in a player's place, and what they carry.
func (g *Game) company(viewer *player) string {
	var names []string
	for _, p := range g.players {
		switch letters := g.carriedBy(p.number); {
		case p.number == viewer.number || p.place != viewer.place || p.State == Absent:
		case p.State == Idle:
			names = append(names, g.name(p.number)+" (idle)")
		case len(letters) > 0:
			names = append(names, g.name(p.number)+" (with "+strings.Join(letters, ", ")+")")
		default:
			names = append(names, g.name(p.number))
		}
	}
	switch len(names) {
	case 0:
		return ""
	case 1:
		return names[0] + " is here."
	}
	return List(names) + " are here."
}

func (d Deed) isNews() bool {
	return d.opened || d.arrived || d.Event == Restarted || d.action == Rest || len(d.lost) > 0
}

// News returns the latest headline, or "" if there has been none.
func (g *Game) News() string { return g.Headline(g.news) }

// Headline returns what the whole team is told of a deed, or "".
func (g *Game) Headline(d Deed) string {
	var sentences []string
	name := g.name(d.player)
	if d.opened {
		sentences = append(sentences, name+" has opened a way, and it stays open.")
	}
	switch {
	case d.arrived:
		sentences = append(sentences, name+" has reached the goal.")
	case d.died:
		sentences = append(sentences, name+" died, and starts again.")
	case d.action == Restart:
		sentences = append(sentences, name+" went back to the start.")
	case d.action == Rest:
		sentences = append(sentences, name+" is idle, so the team will not wait.")
	}
	if len(d.lost) > 0 {
		sentences = append(sentences, "What "+name+" carried lies at the start: ("+strings.Join(d.lost, "), (")+").")
	}
	return strings.Join(sentences, " ")
}

// Witness returns what a player in a world sees of another's deed that has just been done, or "".
func (g *Game) Witness(number int, d Deed) string {
	viewer := g.find(number)
	if viewer == nil || number == d.player || g.maze != nil {
		return ""
	}
	switch letter, to := gift(d.action); {
	case d.action.Verb == give && to == number:
		return g.name(d.player) + " gives you " + g.mention(letter) + "."
	case !IsChoice(d.action): // the room tells everyone of these
	case viewer.place == d.from && d.action.IsMove():
		return g.name(d.player) + " leaves to the " + d.action.Direction.Name() + "."
	case viewer.place == d.from && d.action != Restart:
		return g.describe(d)
	case viewer.place == d.to && !d.arrived:
		return g.name(d.player) + " arrives."
	}
	return ""
}

// describe says what a player did. It returns "" if the headline says it all.
func (g *Game) describe(d Deed) string {
	switch name := g.name(d.player); d.action.Verb {
	case games.Go:
		return name + " goes " + d.action.Direction.Name() + "."
	case games.Take:
		return name + " takes " + g.mention(d.action.Item) + "."
	case games.Drop:
		return name + " drops " + g.mention(d.action.Item) + "."
	case give:
		letter, to := gift(d.action)
		return name + " gives " + g.mention(letter) + " to " + g.name(to) + "."
	case join:
		return name + " joins in."
	case leave:
		return name + " has left."
	}
	return ""
}

// Credits says what each player did, in order of joining. It gives no counts of moves, since
// those would rank the players.
func (g *Game) Credits() (sentences []string) {
	for _, p := range g.players {
		var did []string
		for _, each := range []struct {
			verb  string
			count int
			noun  string
		}{{"found", p.Found, "item"}, {"passed on", p.Gave, "item"}, {"opened", p.Opened, "way"}} {
			if each.count > 0 {
				did = append(did, each.verb+" "+render.Count(each.count, each.noun))
			}
		}
		if p.Deaths == 1 {
			did = append(did, "died once")
		} else if p.Deaths > 1 {
			did = append(did, "died "+render.Count(p.Deaths, "time"))
		}
		if p.State == Arrived {
			did = append(did, "arrived")
		}
		if p.Actions > 0 {
			sentences = append(sentences, g.name(p.number)+" "+cmp.Or(styled.List(did, "and"), "explored")+".")
		}
	}
	return sentences
}
