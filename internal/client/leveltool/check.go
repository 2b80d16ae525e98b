package leveltool

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/text/styled"
)

// CheckOptions are the arguments of [Tool.Check].
type CheckOptions struct {
	// JSON prints the reports as one JSON array. The output of Print and Solve
	// then goes to Stderr.
	JSON  bool
	Print bool     // also print each level as it was understood
	Solve bool     // also print a shortest solution
	Paths []string // level files, or folders of them
}

// ErrBadLevel means that [Tool.Check] refused at least one level. The reasons
// are already in its output.
var ErrBadLevel = errors.New("a level was refused")

// Check reads levels as the server would, and prints a report on each.
func (t Tool) Check(options CheckOptions) error {
	reports := t.Games.CheckAll(options.Paths...)
	write := t.writeText
	if options.JSON {
		write = t.writeJSON
	}
	if err := write(reports, options); err != nil {
		return err
	}
	if slices.ContainsFunc(reports, func(r catalog.Report) bool { return r.Err != nil }) {
		return ErrBadLevel
	}
	return nil
}

func (t Tool) writeJSON(reports []catalog.Report, options CheckOptions) error {
	for _, report := range reports {
		if report.Err == nil {
			writeExtras(t.Stderr, report.Level, options)
		}
	}
	encoder := json.NewEncoder(t.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(reports)
}

func (t Tool) writeText(reports []catalog.Report, options CheckOptions) error {
	out := bufio.NewWriter(t.Stdout)
	refused := 0
	for _, report := range reports {
		if report.Err != nil {
			refused++
			fmt.Fprintln(out, styled.Clean(report.Err.Error()))
			continue
		}
		writeSummary(out, report)
		writeExtras(out, report.Level, options)
	}
	if len(reports) > 1 {
		fmt.Fprintf(out, "\n%d good, %d refused\n", len(reports)-refused, refused)
	}
	return out.Flush()
}

func writeExtras(out io.Writer, level games.Level, options CheckOptions) {
	if options.Print {
		writeLevel(out, level)
	}
	if options.Solve {
		writeSolution(out, level)
	}
}

// A levelWithNotes can tell its author how its files were understood.
type levelWithNotes interface{ Notes() []string }

// writeSummary prints a good level's name, game, size and shortest win, and then
// its notes and warnings.
func writeSummary(out io.Writer, report catalog.Report) {
	fmt.Fprintf(out, "%s: %s, ", styled.Clean(report.Name), report.Level.Kind())
	if size := report.Level.Size(); size.Rows > 0 { // a level that is not a grid has no size
		fmt.Fprintf(out, "%d by %d, ", size.Rows, size.Columns)
	}
	fmt.Fprintln(out, "shortest", report.Shortest)
	if level, ok := report.Level.(levelWithNotes); ok {
		for _, note := range level.Notes() {
			fmt.Fprintln(out, " ", styled.Clean(note))
		}
	}
	for _, warning := range report.Warnings {
		fmt.Fprintln(out, "  warning:", styled.Clean(warning.Error()))
	}
}

// writeLevel prints the level's String form without its control characters. It
// cleans one cell at a time, so that the tabs between a grid's cells survive.
func writeLevel(out io.Writer, level games.Level) {
	for row := range strings.Lines(fmt.Sprint(level)) {
		cells := strings.Split(strings.TrimSuffix(row, "\n"), "\t")
		for i, cell := range cells {
			cells[i] = styled.Clean(cell)
		}
		fmt.Fprintln(out, strings.Join(cells, "\t"))
	}
}
