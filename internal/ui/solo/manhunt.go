package solo

import (
	"strconv"
	"strings"

	"warren/games"
	"warren/games/manhunt"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// openManhuntMenu offers a manhunt from a file, or one whose positions the player types.
func (sc *Screens) openManhuntMenu(s *session.Session) {
	show := func() {
		s.Print(nil, styled.Text(styled.Title, "Manhunt"), nil,
			menuRow("1", controls.Wording(s, "Load a manhunt from a file", "Choose a manhunt")),
			menuRow("2", controls.Wording(s, "Enter the four coordinates", "Place yourself and the target")))
		controls.PrintForTyping(s, menuRow("3", "Exit"), nil)
	}
	s.Goto(&session.Screen{
		Prompt: func() string { return "manhunt" },
		Show:   show,
		Answer: func(input string) bool {
			switch input {
			case "1":
				sc.chooseLevel(s, games.Manhunt)
			case "2":
				sc.askCoordinates(s)
			case "3":
				s.Home()
			default:
				return false
			}
			return true
		},
		Otherwise: func(string) {
			s.Warn("Please choose 1, 2 or 3.")
			show()
		},
	})
}

func menuRow(key, meaning string) styled.Line {
	return styled.Text(styled.Key, "  "+key+" ").And(styled.Normal, " "+meaning).Offering(key)
}

func coordinateChoices() (choices []styled.Choice) {
	for n := range manhunt.Side {
		choices = append(choices, styled.Choice{Label: strconv.Itoa(n), Input: strconv.Itoa(n)})
	}
	return append(choices, controls.Back)
}

// askCoordinates asks for the four coordinates in turn, and repeats a question after
// a bad answer. One line may answer several. The game is unranked, because the
// player knows where the target is.
func (sc *Screens) askCoordinates(s *session.Session) {
	questions := [...]string{"investigator X", "investigator Y", "target X", "target Y"}
	var given []int
	ask := func() { // a player who taps does not look at the prompt
		if s.CanTap() && len(given) < len(questions) {
			s.Print(styled.Text(styled.Title, "Choose the "+questions[len(given)]+"."))
		}
	}
	take := func(input string) {
		defer ask()
		for word := range strings.FieldsSeq(strings.ReplaceAll(input, ",", " ")) {
			n, err := strconv.Atoi(word)
			if err != nil || n < 0 || n >= manhunt.Side {
				s.Warn("A coordinate is a whole number from 0 to 9.")
				return
			}
			given = append(given, n)
			if len(given) < len(questions) {
				continue
			}
			level, err := manhunt.New(games.Point{Column: given[0], Row: given[1]}, games.Point{Column: given[2], Row: given[3]})
			if err != nil {
				s.Warn("The target cannot start on the investigator's cell. Choose another.")
				given = given[:2]
				return
			}
			sc.Play(s, attempt.New(catalog.NewEntry("manhunt", level), attempt.Terms{Mode: attempt.Solo, Unranked: true}))
			return
		}
	}
	s.Goto(&session.Screen{
		Prompt: func() string { return questions[len(given)] },
		Show: func() {
			s.Print(styled.Text(styled.Normal, "X is the column and Y the row, each 0 to 9 from the north-west corner."))
			ask()
		},
		Choices:   coordinateChoices,
		Otherwise: take,
	})
}
