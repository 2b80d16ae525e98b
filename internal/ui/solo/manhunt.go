package solo

import (
	"strconv"
	"strings"

	"warren/games"
	"warren/games/manhunt"
	"warren/internal/play/attempt"
	"warren/internal/text/styled"
	"warren/mazes"
	"warren/session"
)

func (sc *Screens) openManhuntMenu(s *session.Session) {
	show := func() {
		s.Print(nil, styled.Text(styled.Title, "Manhunt"), nil,
			choice("  1 ", "Load a manhunt from a file"),
			choice("  2 ", "Enter the four coordinates"),
			choice("  3 ", "Exit"), nil)
	}
	s.Goto(&session.Screen{
		Prompt: fixed("manhunt"),
		Show:   show,
		Answer: func(input string) bool {
			switch input {
			case "1":
				sc.choose(s, games.Manhunt)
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

func choice(key, meaning string) styled.Line {
	return styled.Text(styled.Key, key).And(styled.Normal, " "+meaning)
}

// askCoordinates asks for each number until it is good. A line may hold several.
func (sc *Screens) askCoordinates(s *session.Session) {
	questions := [...]string{"investigator X", "investigator Y", "target X", "target Y"}
	var given []int
	take := func(input string) {
		for word := range strings.FieldsSeq(strings.ReplaceAll(input, ",", " ")) {
			n, err := strconv.Atoi(word)
			if err != nil || n < 0 || n >= manhunt.Side {
				s.Warn("A coordinate is a whole number from 0 to 9.")
				return
			}
			if given = append(given, n); len(given) < len(questions) {
				continue
			}
			level, err := manhunt.New(games.Point{Column: given[0], Row: given[1]}, games.Point{Column: given[2], Row: given[3]})
			if err != nil {
				s.Warn("The target cannot start on the investigator's cell. Choose another.")
				given = given[:2]
				return
			}
			sc.Play(s, attempt.New(mazes.NewEntry("manhunt", level), attempt.Terms{Mode: attempt.Solo, Unranked: true}))
			return
		}
	}
	s.Goto(&session.Screen{
		Prompt: func() string { return questions[len(given)] },
		Show: func() {
			s.Print(styled.Text(styled.Normal, "X is the column and Y the row, each 0 to 9 from the north-west corner."))
		},
		Otherwise: take,
	})
}
