package controls

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/session"
)

// maxChoices limits the list that [ChooseLevel] shows. The "levels" command lists them all.
const maxChoices = 60

// A LevelQuestion describes a screen that asks for a level.
type LevelQuestion struct {
	Levels Levels
	Games  catalog.Games
	// Kind limits the choice to one game, unless it is empty.
	Kind games.Kind
	// OtherNames are suggested below the list, such as "random". Levels must be able to find them.
	OtherNames []string
	// TakeOptions, if set, reads any options in an answer, and returns the rest. OptionsTip says what they are.
	TakeOptions func(answer string) (level string, err error)
	OptionsTip  string
	// OtherChoices are further buttons, such as one for each option. Title, if set, replaces the usual one.
	OtherChoices []styled.Choice
	Title        string
	// Then receives the chosen level. If it returns an error, the question is asked again.
	Then func(catalog.Entry) error
}

// ChooseLevel opens a screen that lists levels, and asks for one by name or number.
func ChooseLevel(s *session.Session, c LevelQuestion) {
	// A number refers to the list as it was when the screen opened, even if the levels change.
	listed := LevelsOfKind(s.Context(), c.Levels, c.Kind)
	noun := cmp.Or(string(c.Kind), "level")
	var refusal error
	s.Goto(&session.Screen{
		Prompt:  func() string { return "which " + noun },
		Expects: "LEVEL",
		Show:    func() { c.show(s, noun, listed) },
		Choices: c.choices,
		// Answer declines a line that does not lead to a game, so that the session can
		// try it as a command. Only if it is not a command either is the refusal shown.
		Answer: func(input string) bool {
			refusal = c.choose(s.Context(), input, listed)
			return refusal == nil
		},
		Otherwise: func(string) { Warn(s, refusal) },
	})
}

// Answer answers the question without asking it, for a player who has given a level's name or number already.
func (c LevelQuestion) Answer(ctx context.Context, input string) error {
	return c.choose(ctx, input, LevelsOfKind(ctx, c.Levels, c.Kind))
}

func (c LevelQuestion) choose(ctx context.Context, input string, listed []catalog.Entry) (err error) {
	if c.TakeOptions != nil {
		if input, err = c.TakeOptions(input); err != nil {
			return err
		}
	}
	entry, err := c.find(ctx, input, listed)
	if err != nil {
		return err
	}
	return c.Then(entry)
}

// find reads input as a number in the list, unless a level has exactly that name.
func (c LevelQuestion) find(ctx context.Context, input string, listed []catalog.Entry) (catalog.Entry, error) {
	entry, err := c.Levels.FindLevel(ctx, input, c.Kind)
	if err == nil && entry.Name == input {
		return entry, nil
	}
	if number, parseErr := strconv.Atoi(input); parseErr == nil && len(listed) > 0 {
		if number >= 1 && number <= len(listed) {
			return c.Levels.FindLevel(ctx, listed[number-1].Name, c.Kind)
		}
		// A number outside the list may still name a level, such as one in a subfolder.
		if err != nil {
			err = safe.Errorf("The list goes from 1 to %d.", len(listed))
		}
	}
	return entry, err
}

func (c LevelQuestion) show(s *session.Session, noun string, entries []catalog.Entry) {
	listed := EasiestFirst(ListLevels(s.Context(), c.Levels, c.Games, entries))
	s.Print(styled.Text(styled.Title, cmp.Or(c.Title, "Choose a "+noun)))
	choose := func(level ListedLevel) string { return numberAmong(entries, level.Number) }
	s.Print(LevelTable{Numbers: true, Games: c.Kind == "", Width: s.Width(), Choose: choose}.Draw(listed[:min(len(listed), maxChoices)])...)
	if more := len(entries) - maxChoices; more > 0 {
		s.Print(styled.Text(styled.Quiet, Wording(s, "Type levels to see ", "See ")+render.Count(more, "other")+".").Offering("levels " + string(c.Kind)))
	} else if len(entries) == 0 {
		s.Warn("There is no " + noun + " here yet.")
	}
	options := slices.Concat([]string{"its name or number"}, c.OtherNames, []string{"or q to go back"})
	PrintForTyping(s, styled.Text(styled.Quiet, "Type "+strings.Join(options, ", ")+"."))
	if c.OptionsTip != "" {
		PrintForTyping(s, styled.Text(styled.Hint, c.OptionsTip))
	}
}

// numberAmong returns a level's number as an answer that can mean nothing else. A level that is
// named by a number would be chosen in its place, so zeros are added until there is none.
func numberAmong(entries []catalog.Entry, number int) string {
	answer := strconv.Itoa(number)
	for slices.ContainsFunc(entries, func(entry catalog.Entry) bool { return entry.Name == answer }) {
		answer = "0" + answer
	}
	return answer
}

func (c LevelQuestion) choices() []styled.Choice {
	var choices []styled.Choice
	for _, name := range c.OtherNames {
		choices = append(choices, styled.Choice{Label: Capitalised(name), Input: name})
	}
	return slices.Concat(choices, c.OtherChoices, []styled.Choice{Back})
}
