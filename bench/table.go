package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// table formats a measure's results: the median and range of each metric over the runs, and
// then the verdict on each target.
func (m measure) table(results map[string][]sample) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "%s: %s\n\n\tClients\tFailed\tRuns that count", m.name, m.title)
	for _, f := range m.metrics {
		fmt.Fprintf(table, "\t%s", f.name)
	}
	for _, t := range m.trials {
		samples := results[t.name]
		fmt.Fprintf(table, "\n%s\t%d\t%d\t%d of %d", t.name, samples[0].Clients, failedClients(samples), len(counted(samples)), len(samples))
		for _, f := range m.metrics {
			values := f.sorted(samples)
			fmt.Fprintf(table, "\t%s (%s to %s)", formatValue(median(values)), formatValue(values[0]), formatValue(values[len(values)-1]))
		}
	}
	fmt.Fprint(table, "\n\n")
	for _, t := range m.targets {
		fmt.Fprintln(table, t.verdict(results))
	}
	for _, g := range m.margins {
		fmt.Fprintln(table, g.verdict(results))
	}
	for _, t := range m.trials {
		if t.mischief {
			writeSteps(table, results[t.name])
		}
	}
	_ = table.Flush() // a Builder cannot fail
	return text.String()
}

func (t target) verdict(results map[string][]sample) string {
	trial, against := results[t.trial], results[t.against]
	ratio := median(t.metric.sorted(trial)) / median(t.metric.sorted(against))
	bound, met := fmt.Sprint("at most ", t.atMost), ratio <= t.atMost
	if t.atLeast > 0 {
		bound, met = fmt.Sprint("at least ", t.atLeast), ratio >= t.atLeast
	}
	return fmt.Sprintf("%s, %s to %s\t%.3f\t%s\t%s", t.metric.name, t.trial, t.against, ratio, bound, outcome(met, trial, against))
}

func (g margin) verdict(results map[string][]sample) string {
	trial, against := results[g.trial], results[g.against]
	value, base := median(g.metric.sorted(trial)), median(g.metric.sorted(against))
	return fmt.Sprintf("%s, %s to %s\t%.3f (%+.1f)\tat most %+g\t%s",
		g.metric.name, g.trial, g.against, value/base, value-base, g.atMost, outcome(value-base <= g.atMost, trial, against))
}

// maxLag is how late the clients may be at p99, in milliseconds. Past that, a run measures them and not the server.
const maxLag = 5

func (s sample) lagged() bool { return !s.untimed && s.Lag.P99 > maxLag }

func outcome(met bool, trial, against []sample) string {
	switch {
	case failedClients(trial)+failedClients(against) > 0:
		return "MISSED, since clients failed"
	case len(counted(trial)) == 0 || len(counted(against)) == 0:
		return fmt.Sprintf("NOT COUNTED, since the clients lagged by over %d ms at p99", maxLag)
	case met:
		return "met"
	}
	return "MISSED"
}

// writeSteps writes a row for each kind of mischievous client, with its steps in all the runs.
func writeSteps(table io.Writer, samples []sample) {
	fmt.Fprint(table, "\nSteps, in all runs\tClients\tCompleted\tRefused\tUnanswered\tFirst refusal\n")
	for i, total := range samples[0].steps {
		for _, s := range samples[1:] {
			total.Completed += s.steps[i].Completed
			total.Refused += s.steps[i].Refused
			total.Unanswered += s.steps[i].Unanswered
			total.FirstRefusal = cmp.Or(total.FirstRefusal, s.steps[i].FirstRefusal)
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%s\n", total.Kind, total.Clients, total.Completed, total.Refused, total.Unanswered, total.FirstRefusal)
	}
}

// failedClients counts the clients that did not finish, whether the server or the load
// tester was the cause.
func failedClients(samples []sample) (clients int) {
	for _, s := range samples {
		clients += s.Failures
		for _, shortage := range s.Shortages {
			clients += shortage.Clients
		}
	}
	return clients
}

// counted returns the runs in which the clients kept up.
func counted(samples []sample) []sample {
	return slices.DeleteFunc(slices.Clone(samples), sample.lagged)
}

// sorted returns the metric's values in the runs that count, or in all of them if none does.
func (f metric) sorted(samples []sample) (values []float64) {
	if kept := counted(samples); len(kept) > 0 {
		samples = kept
	}
	for _, s := range samples {
		values = append(values, f.of(s))
	}
	slices.Sort(values)
	return values
}

func median(sorted []float64) float64 {
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func formatValue(value float64) string {
	if value < 100 {
		return strconv.FormatFloat(value, 'g', 3, 64)
	}
	return strconv.FormatFloat(value, 'f', 0, 64)
}
