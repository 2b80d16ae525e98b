package controls

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"warren/games"
	"warren/internal/play/adventure"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/session"
)

// Back is the button that closes a screen.
var Back = styled.Choice{Label: "Back", Input: "quit", Minor: true}

// Wording returns the text for a player who types, or the one for a player who can tap.
func Wording(s *session.Session, typing, tapping string) string {
	if s.CanTap() {
		return tapping
	}
	return typing
}

// PrintForTyping prints advice on what to type, unless the player has buttons instead.
func PrintForTyping(s *session.Session, lines ...styled.Line) {
	if !s.CanTap() {
		s.Print(lines...)
	}
}

// Capitalised returns text with a capital as its first letter.
func Capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Suggestion returns a line that states a fact and offers a command, as in "Your class is in room
// ABCD. Type join ABCD to go in." A player who can tap the line reads "Go in." instead.
func Suggestion(s *session.Session, fact, command, purpose string) styled.Line {
	advice := Wording(s, "Type "+command+" to "+purpose, Capitalised(purpose))
	return styled.Text(styled.Hint, fact+" "+advice+".").Offering(command)
}

// Group returns one button that reveals others, or none if there are no others.
func Group(label string, choices []styled.Choice) []styled.Choice {
	if len(choices) == 0 {
		return nil
	}
	return []styled.Choice{{Label: label, More: choices}}
}

// GameChoices returns what a player can do in a story. Other games are steered on their boards.
func GameChoices(style render.Style, view games.View) (choices []styled.Choice) {
	if style.Layout != render.StoryLayout || view.Status != games.Playing {
		return nil
	}
	// Every way is offered, so that the buttons stay in place, and a barred way can say what it needs.
	for _, d := range games.Directions() {
		choices = append(choices, styled.Choice{Label: Capitalised(d.Name()), Input: d.Name(), Way: true, Minor: !slices.Contains(view.Exits, d)})
	}
	var lying, carried []games.Item
	if view.Inventory != nil {
		lying, carried = view.Inventory.Here, view.Inventory.Carried
	}
	for _, item := range lying {
		choices = append(choices, styled.Choice{Label: "Take " + labelOf(item), Input: "take " + item.Letter, Main: true})
	}
	// A piece of scenery is listed under each of its names, and the first is the usual one.
	scenery := slices.CompactFunc(slices.Clone(view.Scenery), func(a, b games.Item) bool { return a.Detail == b.Detail })
	things := append(ItemChoices("examine", slices.Concat(scenery, lying, carried)), styled.Choice{Label: "This place", Input: "look"})
	return slices.Concat(choices, Group("Look at", things), Group("Drop", ItemChoices("drop", carried)))
}

func labelOf(item games.Item) string { return cmp.Or(adventure.NameOf(item), "item "+item.Letter) }

// ItemChoices returns a button for each item, which gives it to a verb.
func ItemChoices(verb string, items []games.Item) []styled.Choice {
	choices := make([]styled.Choice, len(items))
	for i, item := range items {
		choices[i] = styled.Choice{Label: Capitalised(labelOf(item)), Input: verb + " " + cmp.Or(item.Letter, item.Name)}
	}
	return choices
}
