package apptest

import (
	"slices"

	"warren/games"
	"warren/internal/play/grading"
)

// Python returns a program of one file.
func Python(text string) grading.Program {
	return grading.Program{Files: []grading.File{{Name: "bot.py", Content: []byte(text)}}}
}

// ReportFor returns a report on a program that wins every practice maze. The plan has a letter for each hidden one. It
// wins by the shortest way (w), wins in double the moves (d), crashes after a win's moves (c), or stops one move short
// while its grader claims that nothing went wrong (q).
func (s *Server) ReportFor(work grading.Work, plan string) grading.Report {
	s.tb.Helper()
	report := grading.Report{Terms: work.Terms, Built: true, BuildOutput: "built"}
	for _, level := range work.Practice {
		report.Practice = append(report.Practice, s.reportedGame(level, 'w'))
	}
	for i, letter := range plan {
		report.Hidden = append(report.Hidden, s.reportedGame(work.Hidden[i], letter))
	}
	return report
}

func (s *Server) reportedGame(level grading.Level, letter rune) grading.Game {
	s.tb.Helper()
	game := grading.Game{Output: "playing " + level.Name}
	route := Must(s.Library.Find(level.Name, ""))(s.tb).Level.Solve()
	switch letter {
	case 'd':
		back := map[games.Direction]games.Direction{"n": "s", "s": "n", "e": "w", "w": "e"}[route[0].Direction]
		route = append(slices.Repeat([]games.Action{route[0], games.Move(back)}, len(route)/2), route...)
	case 'c':
		game.Failure, game.Problem = grading.Crashed, "It crashed on "+level.Name
	case 'q':
		route = route[:len(route)-1]
	}
	for _, action := range route {
		game.Lines = append(game.Lines, grading.Line(action))
	}
	return game
}
