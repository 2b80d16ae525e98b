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
	// Seconds is the time spent waiting for the program.
	Seconds float64 `json:"seconds"`
	Problem string  `json:"problem,omitzero"`
	// Failure is the kind of the problem. It is empty unless the problem is the program's own.
	Failure grading.Failure `json:"-"`
}

// String formats the result as one line.
func (r Result) String() string {
	return styled.Clean(r.Level + ": " + cmp.Or(r.Problem, fmt.Sprintf("%s, moves %d, shortest %d", r.Status, r.Moves, r.Shortest)))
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

// WriteTable writes the report as an aligned text table.
func (r Report) WriteTable(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Level\tResult\tMoves\tShortest\tPoints\tSeconds")
	for _, result := range r {
		fmt.Fprintf(table, "%s\t%s\t%s\n", styled.Clean(result.Level), styled.Clean(result.Status), strings.Join(result.numberCells("-"), "\t"))
	}
	fmt.Fprintf(table, "\nWon %d of %d.\n", r.Wins(), len(r))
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
	for _, result := range r {
		row := []string{cell.Text(result.Level), strconv.FormatBool(result.Won), cell.Text(result.Status)}
		rows = append(rows, append(append(row, result.numberCells("")...), cell.Text(result.Problem)))
	}
	return csv.NewWriter(out).WriteAll(rows)
}
