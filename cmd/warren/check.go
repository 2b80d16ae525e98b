package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"warren/games/world"
	"warren/internal/text/styled"
	"warren/mazes"
)

type checkCommand struct {
	JSON  bool     `name:"json" help:"Print one JSON array, for scripts."`
	Print bool     `help:"Also print each level as it was understood. With --json, this goes to standard error."`
	Solve bool     `help:"Also show a shortest way. With --json, this goes to standard error."`
	Paths []string `arg:"" name:"path" help:"Level files, or folders of them."`
}

func (c *checkCommand) Run() error {
	reports := checkAll(c.Paths)
	write := c.writeText
	if c.JSON {
		write = c.writeJSON
	}
	if err := write(reports); err != nil {
		return err
	}
	if slices.ContainsFunc(reports, func(r mazes.Report) bool { return r.Err != nil }) {
		return exitStatus(1)
	}
	return nil
}

// checkAll reports each level once, though *.txt names every file of a world.
func checkAll(paths []string) []mazes.Report {
	var reports []mazes.Report
	seen := map[string]bool{}
	for _, path := range paths {
		for _, report := range mazes.Check(path) {
			if !seen[report.Path] {
				seen[report.Path] = true
				reports = append(reports, report)
			}
		}
	}
	return reports
}

func (c *checkCommand) writeJSON(reports []mazes.Report) error {
	for _, report := range reports {
		if report.Err == nil {
			c.writeExtras(os.Stderr, report)
		}
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(reports)
}

func (c *checkCommand) writeText(reports []mazes.Report) error {
	out := bufio.NewWriter(os.Stdout)
	refused := 0
	for _, report := range reports {
		if report.Err != nil {
			refused++
			fmt.Fprintln(out, styled.Clean(report.Err.Error()))
			continue
		}
		writeVerdict(out, report)
		c.writeExtras(out, report)
	}
	if len(reports) > 1 {
		fmt.Fprintf(out, "\n%d good, %d refused\n", len(reports)-refused, refused)
	}
	return out.Flush()
}

func (c *checkCommand) writeExtras(out io.Writer, report mazes.Report) {
	if c.Print {
		writeLevel(out, report)
	}
	if c.Solve {
		writeSolution(out, report.Level)
	}
}

func writeVerdict(out io.Writer, report mazes.Report) {
	fmt.Fprintf(out, "%s: %s, ", styled.Clean(report.Name), report.Level.Kind())
	if size := report.Level.Size(); size.Rows > 0 { // a graph has no size
		fmt.Fprintf(out, "%d by %d, ", size.Rows, size.Columns)
	}
	fmt.Fprintln(out, "shortest", report.Shortest)
	if level, ok := report.Level.(*world.Level); ok {
		for _, note := range level.Notes() {
			fmt.Fprintln(out, " ", styled.Clean(note))
		}
	}
	for _, warning := range report.Warnings {
		fmt.Fprintln(out, "  warning:", styled.Clean(warning.Error()))
	}
}

// writeLevel cleans a cell at a time, so that a grid keeps its tabs.
func writeLevel(out io.Writer, report mazes.Report) {
	for row := range strings.Lines(fmt.Sprint(report.Level)) {
		cells := strings.Split(strings.TrimSuffix(row, "\n"), "\t")
		for i, cell := range cells {
			cells[i] = styled.Clean(cell)
		}
		fmt.Fprintln(out, strings.Join(cells, "\t"))
	}
}
