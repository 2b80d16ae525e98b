// Package adventure understands the words that players of text adventures type, such as
// "take the fish" and "x door". It turns them into a world's actions, or answers them.
//
// It works from a [games.View] alone, so no answer can tell a player more than the rules allow.
package adventure

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"warren/games"
)

// A Request is what a line asks for. One of its fields is set.
type Request struct {
	Actions []games.Action
	// Answer is all that there is to say to a line that changes nothing.
	Answer string
	Show   Subject
}

// A Subject is something that a player can ask to be shown.
type Subject string

// The subjects.
const (
	Place     Subject = "look"
	Inventory Subject = "inventory"
	Map       Subject = "map"
)

func answer(text string) Request { return Request{Answer: text} }

// A verb answers a line that begins with one of its words. rest holds the words that follow.
type verb struct {
	words []string
	read  func(view games.View, rest []string) Request
}

// verbs is searched in order, so a phrase comes before the word that it begins with.
var verbs = []verb{
	{[]string{"take inventory", "inventory", "inv", "i", "items", "bag"}, show(Inventory)},
	{[]string{"look around", "look round", "where am i", "exits"}, show(Place)},
	{[]string{"m"}, show(Map)},
	{[]string{"score", "points"}, score},
	{[]string{"get in", "get into", "get on", "get out", "get off", "get up", "get down", "get back"}, goSomewhere},
	{[]string{"take off", "put on"}, use},
	{[]string{"pick up", "take", "t", "get", "grab", "pick", "carry", "collect", "catch", "fetch", "steal", "rescue"}, take},
	{[]string{"put down", "drop", "leave", "discard"}, drop},
	{[]string{"look", "l"}, look},
	{[]string{
		"examine", "x", "inspect", "read", "search", "check", "study", "watch", "touch", "feel", "smell", "sniff", "listen", "pet", "stroke",
		"talk", "speak", "ask", "greet", "who is", "what is", "where is",
	}, examine},
	{[]string{"go", "walk", "run", "move", "head", "climb", "enter", "exit", "cross", "crawl", "swim", "jump", "follow", "step", "board"}, goSomewhere},
	{[]string{
		"use", "open", "unlock", "give", "show", "offer", "feed", "put", "place", "insert", "light", "wear", "throw", "tie", "cut", "dig", "fill",
		"pour", "ring", "wind", "blow", "fit", "fix", "mend", "row", "wave", "pay", "play", "pull", "push", "press", "turn", "close", "shut",
		"lock", "knock", "kick", "hit", "break", "attack", "kill", "fight", "eat", "drink", "lift", "shake", "remove", "sit", "sleep", "wake",
		"shout", "call", "sing", "hide", "wait", "z", "switch", "start", "set",
	}, use},
	{[]string{"help me", "hint", "hints", "clue", "stuck"}, reply("Examine whatever a place mentions, and take what you find. A way that is barred says what it needs.")},
	{[]string{"undo"}, reply("A move cannot be taken back, but you can usually walk back.")},
	{[]string{"save", "load", "restore"}, reply("There is no need. If you have a name and stop with Ctrl-C, resume brings you back.")},
	{[]string{"say"}, reply("Nobody answers. To hear what someone has to say, examine them.")},
	{[]string{"u", "d", "in", "out", "inside", "outside", "back", "forward", "northeast", "northwest", "southeast", "southwest"}, reply("Say which way: n, e, s or w.")},
}

// Read returns what a line asks for. understood is false if the line is not an adventure's.
// It leaves plain moves, such as "nne" and "north", to the caller.
func Read(view games.View, line string) (request Request, understood bool) {
	words := wordsOf(strings.ReplaceAll(line, ",", " and "))
	if len(words) == 0 || strings.HasPrefix(line, "#") {
		return Request{}, false
	}
	for _, v := range verbs {
		for _, phrase := range v.words {
			if rest, found := cutPhrase(words, phrase); found {
				return v.read(view, rest), true
			}
		}
	}
	switch isThing := func(word string) bool { return len(word) > 1 && len(matching(inSight(view), []string{word})) > 0 }; {
	case BeatsCommand(view, line), isThing(words[0]) && len(matching(inSight(view), nounOf(words))) > 0:
		return examine(view, words), true // a thing's name alone is a wish to examine it
	case slices.ContainsFunc(words[1:], isThing):
		return use(view, words[1:]), true // whatever the verb, it is done to something that is here
	}
	return Request{}, false
}

// BeatsCommand reports whether a line is meant for the adventure, even though it is a command that
// would run: "key" alone, or a phrase such as "play the flute" or "help me".
func BeatsCommand(view games.View, line string) bool {
	words := wordsOf(line)
	if len(words) < 2 || !slices.Contains([]string{"play", "watch", "who", "help"}, words[0]) {
		return slices.Equal(words, []string{"key"})
	}
	isSmall := func(word string) bool { return slices.Contains([]string{"the", "with", "for", "is", "me"}, word) }
	return slices.ContainsFunc(strings.Fields(strings.ToLower(line)), isSmall) || (words[0] != "help" && len(matching(inSight(view), words[1:])) > 0)
}

// MainWords lists the words that are worth completing as a player types.
func MainWords() []string { return []string{"drop", "examine", "inventory", "look", "score", "take"} }

// wordsOf returns the words of a text in lower case, without punctuation or a possessive's ending.
func wordsOf(text string) []string {
	text = strings.ToLower(text) + " "
	text = strings.ReplaceAll(strings.ReplaceAll(text, "'s ", " "), "’s ", " ")
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
}

func cutPhrase(words []string, phrase string) (rest []string, found bool) {
	for word := range strings.SplitSeq(phrase, " ") {
		if len(words) == 0 || words[0] != word {
			return nil, false
		}
		words = words[1:]
	}
	return words, true
}

func show(what Subject) func(games.View, []string) Request {
	return func(games.View, []string) Request { return Request{Show: what} }
}

func reply(text string) func(games.View, []string) Request {
	return func(games.View, []string) Request { return answer(text) }
}

var directions = map[string]games.Direction{
	"north": games.North, "east": games.East, "south": games.South, "west": games.West,
	"up": games.North, "right": games.East, "down": games.South, "left": games.West,
}

// Direction returns the direction that a word in lower case stands for, such as "north" or "up".
func Direction(word string) (d games.Direction, found bool) {
	d, found = directions[word]
	return d, found
}

// directionsIn returns the directions that words name, by a word or by one letter.
func directionsIn(words []string) (named []games.Direction) {
	for _, word := range words {
		if d, found := directions[word]; found {
			named = append(named, d)
		} else if games.Direction(word).Name() != "" {
			named = append(named, games.Direction(word))
		}
	}
	return named
}

// goSomewhere reads "go north", and "go to the shed" if the place says which way that is. It
// never guesses: in "climb down the cliff" the player may not mean south, and a wrong move could kill them.
func goSomewhere(view games.View, rest []string) Request {
	rest = slices.DeleteFunc(slices.Clone(rest), func(word string) bool { return word == "back" || word == "to" || word == "the" })
	ways := directionsIn(rest)
	if len(rest) != 1 || len(ways) != 1 {
		ways = waysTo(view, nounOf(rest))
	}
	if len(ways) != 1 {
		return answer("Say which way: n, e, s or w. " + cmp.Or(sentenceWith(view, nounOf(rest)), "Type look to read where each leads."))
	}
	return Request{Actions: []games.Action{games.Move(ways[0])}}
}

var clauseEnd = regexp.MustCompile(`[.,;:!?]|\s(and|but|while)\s`)

// waysTo returns the points of the compass that the place's description names in the same clause as a noun.
func waysTo(view games.View, noun []string) (ways []games.Direction) {
	for _, clause := range clauseEnd.Split(view.Message, -1) {
		words := wordsOf(clause)
		for _, d := range games.Directions() {
			if slices.Contains(words, d.Name()) && hasAll(words, noun) && !slices.Contains(ways, d) {
				ways = append(ways, d)
			}
		}
	}
	return ways
}
