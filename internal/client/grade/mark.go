package grade

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"warren/internal/client/grade/toolchain"
	"warren/internal/play/grading"
)

// mark is the [markFunc] that fetches a hand-in, builds it, plays its games and reports them.
func (g *grader) mark(ctx context.Context, c *course, id string, share *share, played func()) (string, error) {
	var build *toolchain.Build
	err := g.cores.run(ctx, share, func() error {
		program, err := g.server.program(ctx, id)
		if err == nil {
			build, err = g.builder.Build(ctx, program)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	defer build.Close()
	report := grading.Report{Terms: c.terms, Built: build.OK, BuildOutput: build.Output}
	if build.OK {
		report.Practice, report.Hidden, err = c.playAll(ctx, func(ctx context.Context, l level) (game grading.Game, err error) {
			err = g.cores.run(ctx, share, func() (err error) {
				defer played()
				game, err = c.play(ctx, l, confined(build))
				return err
			})
			return game, err
		})
		if err != nil {
			return "", err
		}
	}
	receipt, err := g.server.report(ctx, id, report)
	summary := summarise(report, receipt)
	if build.NotInstalled != "" {
		summary += fmt.Sprintf(", because its command %.60q is not installed: if it should be, install it in /usr/bin or /usr/local/bin, and grade with --again", build.NotInstalled)
	}
	return summary, err
}

// summarise describes a result in one line, with none of the program's own text.
func summarise(report grading.Report, receipt grading.Receipt) string {
	text := fmt.Sprintf("%g of %g points, ", math.Round(100*receipt.Points)/100, receipt.OutOf)
	if !report.Built {
		return text + "did not build"
	}
	text += fmt.Sprintf("won %d of %d", receipt.Won, len(report.Hidden))
	counts := map[grading.Failure]int{}
	for _, game := range report.Hidden {
		counts[game.Failure]++
	}
	delete(counts, "")
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		text += fmt.Sprintf(", %s on %d", kind, counts[kind])
	}
	return text
}
