package marks

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warren/internal/app/school"
	"warren/internal/text/styled"
	"warren/internal/web/teacher/page"
)

var handInPage = parse("handin")

type handInView struct {
	Work    workView
	HandIn  school.HandIn
	Command string
	Files   []sourceFile
}

// A sourceFile has no Text if it is empty, or is not text.
type sourceFile struct{ Name, Text string }

type gameList struct {
	Heading string
	Played  []school.GradedGame
}

// Games lists the games of a hand-in that has a result.
func (v handInView) Games() []gameList {
	return []gameList{{"Hidden levels", v.HandIn.Result.Hidden}, {"Practice levels, which earn no points", v.HandIn.Result.Practice}}
}

// Number stands for a level's name, which would show a hidden seed to anyone who can see the screen.
func (handInView) Number(index int) int { return index + 1 }

// Percent formats a game's score for the template.
func (handInView) Percent(score float64) string { return fmt.Sprintf("%.0f%%", 100*score) }

// Shown keeps the lines and tabs of what a student or their program wrote. Any other control character
// becomes a visible one, since it could make the text read differently from how it runs.
func (handInView) Shown(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && styled.IsControl(r) {
			return '\uFFFD'
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

func (p *pages) showHandIn(r *page.Request) error {
	work, err := p.findWork(r)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(work.HandIns, func(h school.HandIn) bool { return strconv.Itoa(h.Version) == r.Path("version") })
	if i < 0 {
		return page.NotFound("There is no such version. Only a student's latest versions are kept.")
	}
	view := handInView{Work: work}
	if view.HandIn, err = p.School.HandInResult(r.Context, r.Actor, work.HandIns[i].ID); err != nil {
		return err
	}
	program, err := p.School.HandInProgram(r.Context, r.Actor, view.HandIn.ID)
	if err != nil {
		return err
	}
	view.Command = strings.Join(program.Command, " ")
	for _, file := range program.Files {
		view.Files = append(view.Files, sourceFile{file.Name, file.Readable()})
	}
	return r.Show(handInPage, view)
}
