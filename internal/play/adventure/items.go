package adventure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"warren/games"
	"warren/internal/text/safe"
)

const notCarried = "You are not carrying that."

func take(view games.View, rest []string) Request {
	if len(rest) == 0 {
		return answer("Say what to take, or take all.")
	}
	return handle(games.Take, rest, lying(view), "There is nothing here to take.", func(noun []string) string {
		switch {
		case len(matching(carried(view), noun)) > 0:
			return "You already have that."
		case len(matching(view.Scenery, noun)) > 0 || sentenceWith(view, noun) != "":
			return "You cannot take that." + whatCanBeTaken(lying(view))
		}
		return "There is no such item here." + whatCanBeTaken(lying(view))
	})
}

func whatCanBeTaken(items []games.Item) string {
	if len(items) == 0 {
		return ""
	}
	return " You can take " + mentions(items, "or") + "."
}

func drop(view games.View, rest []string) Request {
	if len(rest) == 0 {
		return answer("Say what to drop, or type q to leave the game.")
	}
	return handle(games.Drop, rest, carried(view), "You are carrying nothing.", func([]string) string { return notCarried })
}

// maxPhrases is as many items as a world can have.
const maxPhrases = 26

// handle reads the object of take or drop: "all", or one or more of the items within reach.
// whyNot explains a noun that is none of them.
func handle(verb games.Verb, rest []string, within []games.Item, whenNone string, whyNot func(noun []string) string) (request Request) {
	add := func(item games.Item) {
		if action := (games.Action{Verb: verb, Item: item.Letter}); !slices.Contains(request.Actions, action) {
			request.Actions = append(request.Actions, action)
		}
	}
	phrases := strings.Split(strings.Join(rest, " "), " and ")
	if len(phrases) > maxPhrases {
		return answer("That is too many things at once. Say all.")
	}
	for _, phrase := range phrases {
		noun := nounOf(strings.Fields(phrase))
		found, isAll := matching(within, noun), slices.Equal(noun, []string{"all"}) || slices.Equal(noun, []string{"everything"})
		if isAll || len(noun) == 0 || isPronoun(noun) {
			if found = within; len(found) == 0 {
				return answer(whenNone)
			}
		}
		switch {
		case len(found) == 0 && len(request.Actions) > 0:
			return answer("Please type one thing to do on each line, and name only what is within reach.")
		case len(found) == 0:
			return answer(whyNot(noun))
		case len(found) > 1 && !isAll:
			return answer(whichOf(found))
		}
		for _, item := range found {
			add(item)
		}
	}
	return request
}

// Carried returns the letters of the carried items that a phrase names, as it would for drop. The error is a [safe.Error].
func Carried(view games.View, phrase string) (letters []string, err error) {
	request := drop(view, wordsOf(phrase))
	if request.Answer != "" {
		return nil, safe.Error(request.Answer)
	}
	for _, action := range request.Actions {
		letters = append(letters, action.Item)
	}
	return letters, nil
}

func look(view games.View, rest []string) Request {
	if named := directionsIn(rest); len(named) == 1 && len(rest) == 1 {
		return answer(cmp.Or(sentenceWith(view, []string{named[0].Name()}), "You see nothing of note that way."))
	}
	return examine(view, rest)
}

func examine(view games.View, rest []string) Request {
	noun := nounOf(rest)
	isNamed := func(thing games.Item) bool { return slices.Equal(wordsOf(thing.Name), rest) }
	if at := slices.IndexFunc(view.Scenery, isNamed); at >= 0 && len(noun) < len(rest) {
		return answer(view.Scenery[at].Detail) // the noun is only a part of a name such as "door to the south"
	}
	if len(noun) == 0 || slices.Contains([]string{"room", "place", "here", "all", "everything"}, strings.Join(noun, " ")) {
		return Request{Show: Place}
	}
	items, scenery := matching(slices.Concat(lying(view), carried(view)), noun), matching(view.Scenery, noun)
	if len(items) > 1 && len(scenery) == 0 {
		return answer(whichOf(items))
	}
	// "door" may mean the door or the door key, so both are described.
	var details []string
	for _, thing := range slices.Concat(scenery[:min(len(scenery), 1)], items) {
		detail := cmp.Or(thing.Detail, thing.Text)
		if len(details) > 0 {
			detail = "As for " + Mention(thing) + ": " + detail
		}
		details = append(details, detail)
	}
	if details != nil {
		return answer(strings.Join(details, " "))
	}
	switch word := strings.Join(noun, " "); {
	case word == "me" || word == "myself" || word == "self" || word == "inventory":
		return Request{Show: Inventory}
	case word == "map":
		return Request{Show: Map}
	case isPronoun(noun) && len(lying(view)) == 1:
		return examine(view, []string{lying(view)[0].Letter})
	case len(noun) > 1 && len(matching(inSight(view), noun[len(noun)-1:])) > 0: // "the toy penguins" are the penguins
		return examine(view, noun[len(noun)-1:])
	case sentenceWith(view, noun) != "":
		return answer("You notice nothing more about it.")
	}
	return answer("You see no such thing here.")
}

// use explains that an obstacle opens by itself. It says the same of every item, so it gives no puzzle away.
func use(view games.View, rest []string) Request {
	if view.Inventory == nil {
		return answer("Nothing happens. In this world, you only choose your way: n, e, s or w.")
	}
	return answer("Nothing happens yet. You use a thing by carrying it: just walk the way that it should open." + whatCanBeTaken(matching(lying(view), nounOf(rest))))
}

func score(view games.View, _ []string) Request {
	if view.Inventory == nil {
		return answer("This world has no points. Try to win in few moves.")
	}
	return answer(fmt.Sprintf("Your score is %d. It counts what you are carrying when the game ends.", view.Inventory.Points))
}
