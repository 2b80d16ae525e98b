package e2e

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"warren/internal/testkit/playtest"
)

// BenchmarkGradingAClass times warren grade on 30 copies of the Python starter and 20 hidden levels,
// and then the same games under warren bot: with one command for each core, and with one at a time.
func BenchmarkGradingAClass(b *testing.B) {
	const students = 30
	c := newProgramClass(startServer(b), "maze --program 20")
	for i := range students {
		c.submit(fmt.Sprint("student", i), "bot.py", starterSource(b))
	}
	work, args := c.work(), []string{"bot"}
	for _, level := range slices.Concat(work.Practice, work.Hidden) {
		args = append(args, level.Name)
	}
	args = append(args, "--", sandboxPython, c.write("bot.py", starterSource(b)))
	underBot := func(atOnce int) float64 {
		began := time.Now()
		var group errgroup.Group
		group.SetLimit(atOnce)
		for range students {
			group.Go(c.command(args...).Run)
		}
		playtest.Check(b, group.Wait())
		return time.Since(began).Seconds()
	}
	var graded, onAllCores, oneAtATime float64
	for b.Loop() {
		began := time.Now()
		assertContains(b, c.grade("--again"), "Marked 30 hand-ins")
		graded += time.Since(began).Seconds()
		onAllCores += underBot(runtime.GOMAXPROCS(0))
		oneAtATime += underBot(1)
	}
	b.ReportMetric(graded/float64(b.N), "grade-s")
	b.ReportMetric(onAllCores/float64(b.N), "bot-all-cores-s")
	b.ReportMetric(oneAtATime/float64(b.N), "bot-in-turn-s")
	b.ReportMetric(graded/onAllCores, "ratio-all-cores")
	b.ReportMetric(graded/oneAtATime, "ratio-in-turn")
}
