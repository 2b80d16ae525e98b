package bot

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"warren/internal/play/grading"
	"warren/internal/text/cell"
	"warren/internal/text/styled"
)

// The statuses of a game that was neither won nor lost.
const (
	Stopped = "stopped" // it began, but did not reach its end
	Refused = "refused" // it never began
)

// A Result is the outcome of one game.
type Result struct {
	Level  string `json:"level"`
	Won    bool   `json:"won"`
	Status string `json:"status"`
	Moves  int    `json:"moves"`
	// Shortest is the fewest moves that win the level. It is known only for a game that reached its end.
	Shortest int  `json:"shortest,omitzero"`
	Points   *int `json:"points,omitzero"`
	// Par and Score, from 0 to 1, are what a grader would give. Only a local game on a generated level has them.
	Par   int      `json:"par,omitzero"`
	Score *float64 `json:"score,omitzero"`
	// Seconds is the time spent waiting for the program.
	Seconds float64 `json:"seconds"`
	Problem string  `json:"problem,omitzero"`
	// Round is the room's round, for a bot that stays. Side is then its side, if the round was a chase.
	Round int    `json:"round,omitzero"`
	Side  string `json:"side,omitzero"`
	// Failure is the kind of the problem. It is empty unless the problem is the program's own.
	Failure grading.Failure `json:"-"`
	// answers is the number of lines that the program was asked for, which a grader limits.
	answers int
}

// String formats the result as one line.
func (r Result) String() string {
	summary := fmt.Sprintf("%s, moves %d", r.Status, r.Moves)
	if r.Shortest > 0 {
		summary += fmt.Sprintf(", shortest %d", r.Shortest)
	}
	if r.Score != nil {
		summary += fmt.Sprintf(", par %d, score %s", r.Par, percent(*r.Score))
	}
	return styled.Clean(r.title() + ": " + cmp.Or(r.Problem, summary))
}

// title names the level, and in a chase the side.
func (r Result) title() string {
	if r.Side != "" {
		return r.Level + " as " + r.Side
	}
	return r.Level
}

// numberCells formats the moves, shortest, points and seconds columns. A value that is not
// known is shown as unknown.
func (r Result) numberCells(unknown string) []string {
	shortest, points := unknown, unknown
	if r.Shortest > 0 {
		shortest = strconv.Itoa(r.Shortest)
	}
	if r.Points != nil {
		points = strconv.Itoa(*r.Points)
	}
	return []string{strconv.Itoa(r.Moves), shortest, points, fmt.Sprintf("%.3f", r.Seconds)}
}

// scoreCells formats the par and score columns.
func (r Result) scoreCells() []string {
	if r.Score == nil {
		return []string{"-", "-"}
	}
	return []string{strconv.Itoa(r.Par), percent(*r.Score)}
}

// percent formats a score. Only full marks are shown as 100%.
func percent(score float64) string {
	if score < 1 {
		score = min(score, 0.99)
	}
	return fmt.Sprintf("%.0f%%", 100*score)
}

// A Report is the results of several games, in the order of play.
type Report []Result

// Wins counts the games won.
func (r Report) Wins() (wins int) {
	for _, result := range r {
		if result.Won {
			wins++
		}
	}
	return wins
}

// hasRounds reports whether the games are a room's rounds. Only then has the report columns for that.
func (r Report) hasRounds() bool { return len(r) > 0 && r[0].Round > 0 }

// WriteTable writes the report as an aligned text table.
func (r Report) WriteTable(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if r.hasRounds() {
		fmt.Fprint(table, "Round\t")
	}
	headings := "Level\tResult\tMoves\tShortest\tPoints\tSeconds"
	mean, scored := r.meanScore()
	if scored > 0 {
		headings += "\tPar\tScore"
	}
	fmt.Fprintln(table, headings)
	for _, result := range r {
		if r.hasRounds() {
			fmt.Fprintf(table, "%d\t", result.Round)
		}
		cells := result.numberCells("-")
		if scored > 0 {
			cells = append(cells, result.scoreCells()...)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", styled.Clean(result.title()), styled.Clean(result.Status), strings.Join(cells, "\t"))
	}
	fmt.Fprintf(table, "\nWon %d of %d.\n", r.Wins(), len(r))
	if scored > 0 {
		fmt.Fprintf(table, "Mean score on generated levels: %s.\n", percent(mean))
	}
	return table.Flush()
}

// WriteJSON writes the report as one array.
func (r Report) WriteJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// WriteCSV writes the report for a spreadsheet.
func (r Report) WriteCSV(out io.Writer) error {
	rows := [][]string{{"level", "won", "status", "moves", "shortest", "points", "seconds", "problem"}}
	if r.hasRounds() {
		rows[0] = append(rows[0], "round", "side")
	}
	for _, result := range r {
		row := []string{cell.Text(result.Level), strconv.FormatBool(result.Won), cell.Text(result.Status)}
		row = append(append(row, result.numberCells("")...), cell.Text(result.Problem))
		if r.hasRounds() {
			row = append(row, strconv.Itoa(result.Round), cell.Text(result.Side))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(out).WriteAll(rows)
}
