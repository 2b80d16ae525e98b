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

	"warren/internal/text/styled"
)

// The statuses of a game that was neither won nor lost.
const (
	Stopped = "stopped" // it began, but did not reach its end
	Refused = "refused" // it never began
)

// A Result is how one game went.
type Result struct {
	Level  string `json:"level"`
	Won    bool   `json:"won"`
	Status string `json:"status"`
	Moves  int    `json:"moves"`
	// Shortest is known only for a game that reached its end.
	Shortest int  `json:"shortest,omitzero"`
	Points   *int `json:"points,omitzero"`
	// Seconds is the time spent waiting for the program.
	Seconds float64 `json:"seconds"`
	Problem string  `json:"problem,omitzero"`
}

// String says it in one line.
func (r Result) String() string {
	return styled.Clean(r.Level + ": " + cmp.Or(r.Problem, fmt.Sprintf("%s, moves %d, shortest %d", r.Status, r.Moves, r.Shortest)))
}

// figures spells moves, shortest, points and seconds.
func (r Result) figures(unknown string) []string {
	shortest, points := unknown, unknown
	if r.Shortest > 0 {
		shortest = strconv.Itoa(r.Shortest)
	}
	if r.Points != nil {
		points = strconv.Itoa(*r.Points)
	}
	return []string{strconv.Itoa(r.Moves), shortest, points, fmt.Sprintf("%.3f", r.Seconds)}
}

// A Report is a run's results, in the order of play.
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

// WriteTable writes the report for people.
func (r Report) WriteTable(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Level\tResult\tMoves\tShortest\tPoints\tSeconds")
	for _, result := range r {
		fmt.Fprintf(table, "%s\t%s\t%s\n", styled.Clean(result.Level), styled.Clean(result.Status), strings.Join(result.figures("-"), "\t"))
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
		row := []string{textCell(result.Level), strconv.FormatBool(result.Won), textCell(result.Status)}
		rows = append(rows, append(append(row, result.figures("")...), textCell(result.Problem)))
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// textCell keeps a spreadsheet from running text as a formula.
func textCell(text string) string {
	text = styled.Clean(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
