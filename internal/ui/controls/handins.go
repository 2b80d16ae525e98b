package controls

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"warren/internal/app/school"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/session"
)

// This file shows hand-ins and their results, for students and teachers alike.

// HandInTable lists hand-ins. The first columns, which say whose each is, come from lead.
func HandInTable(list []school.HandIn, headings []string, lead func(school.HandIn) styled.Line) []styled.Line {
	if len(list) == 0 {
		return nil
	}
	rows := []styled.Line{Heading(append(headings, "Version", "Handed in", "Result", "Notes")...)}
	for _, h := range list {
		rows = append(rows, lead(h).And(styled.Normal, strconv.Itoa(h.Version)).And(styled.Normal, school.FormatTime(h.Time)).
			And(styled.Normal, h.Score()).And(styled.Hint, strings.Join(h.Notes(), "; ")))
	}
	lines := styled.Table(rows)
	for _, h := range list {
		if h.Counts {
			lines = append(lines, teachersMark(h)...)
		}
	}
	return lines
}

// teachersMark says what a teacher has put in place of the computed mark, if anything.
func teachersMark(h school.HandIn) []styled.Line {
	switch {
	case h.Excused:
		return []styled.Line{styled.Textf(styled.Hint, "A teacher has excused %s from %s.", h.Player, h.Task)}
	case h.TeacherPoints != nil:
		return []styled.Line{styled.Textf(styled.Hint, "A teacher has set the mark for %s to %s of %s, whatever any version scores.",
			h.Task, school.FormatPoints(*h.TeacherPoints), school.FormatPoints(h.OutOf))}
	}
	return nil
}

// DescribeHandIn says what was handed in, and when.
func DescribeHandIn(h school.HandIn) string {
	return fmt.Sprintf("%s, %s, %s, %s, hash %s", h.Time.Format("2006-01-02 15:04:05 MST"), h.Language, render.Count(h.Files, "file"), render.Count(h.Bytes, "byte"), h.Hash)
}

// PrintResult shows one hand-in, with all that the service has given of its result. The points
// come last, where they stay in view however long the rest is.
func PrintResult(s *session.Session, h school.HandIn) {
	s.Print(styled.Textf(styled.Title, "%s, version %d by %s", h.Task, h.Version, h.Player))
	s.Print(styled.Text(styled.Quiet, "Handed in "+DescribeHandIn(h)+"."))
	switch h.State {
	case school.AwaitsGrading:
		s.Print(styled.Text(styled.Normal, "It has not been graded yet."))
	case school.Replaced:
		s.Print(styled.Text(styled.Normal, "A later version came before this one was graded."))
	case school.NotBuilt, school.Graded:
		PrintQuoted(s, "Output of the build:", h.Result.BuildOutput)
	}
	if h.State == school.Graded {
		printGames(s, h.Result)
	}
	s.Print(nil, styled.Text(styled.Title, "Result: ").And(styled.Normal, strings.Join(append([]string{h.Score()}, h.Notes()...), "; ")+"."))
	s.Print(teachersMark(h)...)
}

func printGames(s *session.Session, r *school.Result) {
	s.Print(nil, styled.Text(styled.Title, "Practice levels, which earn no points:"))
	s.Print(GameTable(r.Practice, true)...)
	s.Print(nil, styled.Text(styled.Title, "Hidden levels: ").And(styled.Normal, describeOutcomes(r.Outcomes)+"."))
	if len(r.Hidden) == 0 {
		s.Print(styled.Text(styled.Quiet, "The rest stays hidden until the work is due for everyone."))
	}
	s.Print(GameTable(r.Hidden, true)...)
	played := slices.Concat(r.Practice, r.Hidden)
	printDistinct(s, "What went wrong", played, func(g school.GradedGame) string { return g.Problem })
	printDistinct(s, "Output", played, func(g school.GradedGame) string { return g.Output })
	s.Print(nil, styled.Text(styled.Quiet, Wording(s, "To watch a game, type replay and its ID.", "Choose a game to watch it.")))
	s.Print(Link(s, "Or open", "/replay/ID")...)
}

func describeOutcomes(outcomes map[string]int) string {
	const won = "won"
	parts := []string{fmt.Sprint(outcomes[won], " ", won)}
	for _, outcome := range slices.Sorted(maps.Keys(outcomes)) {
		if outcome != won {
			parts = append(parts, fmt.Sprint(outcomes[outcome], " ", outcome))
		}
	}
	return strings.Join(parts, ", ")
}

// GameTable lists graded games. With names false, it only numbers their levels.
func GameTable(played []school.GradedGame, names bool) []styled.Line {
	if len(played) == 0 {
		return nil
	}
	rows := []styled.Line{Heading("Level", "Result", "Moves", "Par", "Score", "Replay")}
	for i, g := range played {
		if !names {
			g.Level = strconv.Itoa(i + 1)
		}
		row := styled.Text(styled.Normal, g.Level).And(styled.Normal, g.Outcome).And(styled.Normal, strconv.Itoa(g.Moves)).
			And(styled.Normal, strconv.Itoa(g.Par)).And(styled.Normal, fmt.Sprintf("%.0f%%", 100*g.Score)).And(styled.Key, g.Replay)
		if g.Replay != "" {
			row = row.Offering("replay " + g.Replay)
		}
		rows = append(rows, row)
	}
	return styled.Table(rows)
}

// printDistinct quotes each of the games' texts once, under the names of the levels that share it.
func printDistinct(s *session.Session, label string, played []school.GradedGame, textOf func(school.GradedGame) string) {
	var texts []string
	levels := map[string][]string{}
	for _, g := range played {
		text := textOf(g)
		if text != "" && levels[text] == nil {
			texts = append(texts, text)
		}
		levels[text] = append(levels[text], g.Level)
	}
	for _, text := range texts {
		PrintQuoted(s, label+" on "+styled.List(levels[text], "and")+":", text)
	}
}

// maxPagedQuote is the most lines of one text that are shown on a screen that has a page. Such a
// screen holds all that is printed in memory, and one result can have three million lines.
const maxPagedQuote = 100

// PrintQuoted shows text that a student or their program wrote, under a label, or nothing if it is empty. A bar
// starts each line, so that none can pass for the server's own words.
func PrintQuoted(s *session.Session, label, text string) {
	if text == "" {
		return
	}
	s.Print(styled.Text(styled.Quiet, label))
	shown := 0
	for line := range strings.Lines(text) {
		if shown++; shown > maxPagedQuote && s.Paged() {
			s.Print(styled.Text(styled.Quiet, "The rest is left out. To see it all, type the same command at the main menu."))
			return
		}
		line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
		s.Print(styled.Text(styled.Quiet, "| ").And(styled.Normal, styled.Clean(line)))
	}
}
