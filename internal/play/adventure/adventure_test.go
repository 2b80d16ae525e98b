package adventure_test

import (
	"strings"
	"testing"

	"warren/games"
	"warren/internal/play/adventure"
)

var porch = games.View{
	Message: "Rain drums on the porch. A ladder leans to the north, and\nthe cliff is west. Boots stand in a row.",
	Scenery: []games.Item{{Name: "ladder, rungs", Detail: "One rung is missing."}},
	Inventory: &games.Inventory{
		Here: []games.Item{
			{Letter: "f", Text: "Old Bob, the dead fish (f), lies under the bench."},
			{Letter: "a", Text: "There is an old iron key (a) here."},
			{Letter: "b", Name: "brass key", Text: "A brass key (b) is here.", Detail: "It says SHED."},
		},
		Carried: []games.Item{
			{Letter: "t", Text: "You have the keeper's brass telescope (t) under your arm."},
			{Letter: "n", Text: "You are draped in mosquito nets (n)."},
		},
		Points: 7,
	},
}

// read describes a request in one string: its moves, +LETTER for a take, -LETTER for a drop, and then its text.
func read(view games.View, line string) string {
	request, understood := adventure.Read(view, line)
	if !understood {
		return "?"
	}
	var did strings.Builder
	for _, action := range request.Actions {
		did.WriteString(map[games.Verb]string{games.Take: "+", games.Drop: "-"}[action.Verb] + action.Item + string(action.Direction))
	}
	return did.String() + string(request.Show) + request.Answer
}

func TestLinesThatActOrShow(t *testing.T) {
	for want, lines := range map[string][]string{
		"+f":        {"take f", "t f", "take (f)", "TAKE FISH", "get the dead fish", "pick up a fish", "pick fish up", "take fish from bench", "take fish.", "take Bob", "get Bob the fish"},
		"+a":        {"take a", "take iron", "take iron key"},
		"+b":        {"take brass", "take brass key"},
		"+f+a+b":    {"take all", "get everything"},
		"+f+b":      {"take fish and brass key", "take fish, brass, fish"},
		"-t":        {"drop t", "drop telescope", "put down the keeper's telescope", "leave brass", "drop telescpe"},
		"-n":        {"drop net", "drop mosquito nets"},
		"-t-n":      {"drop all"},
		"n":         {"go north", "go n", "walk to the north", "go up", "go back north", "climb the ladder", "go up the ladder"},
		"w":         {"climb down the cliff"},
		"look":      {"l", "look", "look around", "x", "examine room"},
		"inventory": {"i", "inv", "take inventory", "x me"},
		"?":         {"", "north", "nne", "f", "xyzzy", "# take fish", "levels"},
	} {
		for _, line := range lines {
			if got := read(porch, line); got != want {
				t.Errorf("%q gives %q, want %q", line, got, want)
			}
		}
	}
}

func TestLinesThatAreAnswered(t *testing.T) {
	for want, lines := range map[string][]string{
		"Do you mean the old iron key (a) or the brass key (b)?":        {"take key", "x keys", "key"},
		"Do you mean the dead fish (f), the old":                        {"take it"},
		"Say what to":                                                   {"take", "t", "drop"},
		"It says SHED.":                                                 {"x b", "examine brass key", "look at the brass key", "read b"},
		"One rung is missing.":                                          {"x ladder", "look under rung", "ladder", "x wooden ladder", "what is the ladder?"},
		"Old Bob, the dead fish":                                        {"smell fish", "fish"},
		"You notice nothing more":                                       {"x boot"},
		"You see no such thing":                                         {"x dragon", "x z"},
		"A ladder leans to the north, and the cliff is west.":           {"look north", "l w"},
		"You cannot take that. You can take the dead fish (f), the old": {"take ladder", "take boots"},
		"There is no such item here.":                                   {"take z", "take bench"},
		"Please type one thing":                                         {"take fish and go south"},
		"You already have that.":                                        {"take telescope", "take t"},
		"You are not carrying that.":                                    {"drop fish", "drop f"},
		"Nothing happens yet.":                                          {"use fish", "unlock door", "open the door with the key", "use telescope", "open", "pull lever", "tickle the fish"},
		"Say which way: n, e, s or w. Boots stand":                      {"follow the boots"},
		"Say which way:":                                                {"go", "go back", "d", "out", "northeast"},
		"Your score is 7.":                                              {"score"},
	} {
		for _, line := range lines {
			if got := read(porch, line); !strings.HasPrefix(got, want) {
				t.Errorf("%q gives %q, want %q", line, got, want)
			}
		}
	}
}

func TestAWorldWithNoItemsStillAnswers(t *testing.T) {
	for line, want := range map[string]string{
		"take all": "There is nothing here to take.", "drop all": "You are carrying nothing.", "key": "You see no such thing here.",
		"score": "This world has no points.", "open door": "Nothing happens. In this world",
	} {
		if got := read(games.View{Message: "A field."}, line); !strings.HasPrefix(got, want) {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestOnlyAThingInSightBeatsACommand(t *testing.T) {
	for line, want := range map[string]bool{"KEY": true, "key add": false, "watch the fish": true, "watch Ann": false, "play the violin": true, "help me": true, "who is Bob": true, "help play": false, "play maze1": false, "say fish": false} {
		if got := adventure.BeatsCommand(porch, line); got != want {
			t.Errorf("%q beats a command: %t", line, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, line := range []string{"take fish and the key", "x a", "go back", "look at keeper's"} {
		f.Add(line, "A dead fish (f) lies here.")
	}
	f.Fuzz(func(t *testing.T, line, text string) {
		view := games.View{Message: text, Inventory: &games.Inventory{Here: []games.Item{{Letter: "f", Text: "." + text}}}}
		request, understood := adventure.Read(view, line)
		if understood == (len(request.Actions) == 0 && request.Answer+string(request.Show) == "") {
			t.Errorf("understood is %t for %+v", understood, request)
		}
		for _, action := range request.Actions {
			if !action.IsMove() && action != (games.Action{Verb: games.Take, Item: "f"}) {
				t.Errorf("%+v is not possible here", action)
			}
		}
	})
}

func TestSceneryIsFoundByItsWholeName(t *testing.T) {
	hall := games.View{Scenery: []games.Item{
		{Name: "door to the north", Detail: "It is red."},
		{Name: "door to the south", Detail: "It is blue."},
		{Name: "inside", Detail: "It is dark."},
	}}
	for _, thing := range hall.Scenery {
		if got := read(hall, "examine "+thing.Name); got != thing.Detail {
			t.Errorf("the %s gives %q, want %q", thing.Name, got, thing.Detail)
		}
	}
}
