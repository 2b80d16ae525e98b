package load

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
)

// A Report holds the results of a run.
type Report struct {
	Scenario  Scenario  `json:"scenario"`
	Transport Transport `json:"transport"`
	Clients   int       `json:"clients"`
	// Seconds is the length of the measured phase, and Bytes is the output received during it.
	Seconds float64 `json:"seconds"`
	Bytes   int64   `json:"bytes"`

	Logins          int64   `json:"logins"`
	LoginsPerSecond float64 `json:"logins_per_second"`
	LoginTime       Latency `json:"login_ms"`
	Moves           int64   `json:"moves"`
	MovesPerSecond  float64 `json:"moves_per_second"`
	MoveTime        Latency `json:"move_ms"`
	// Lag is how late the load tester itself was in starting actions that were due.
	Lag Latency `json:"lag_ms"`

	// Failures is the number of clients that stopped because of the server. Causes gives the reasons.
	Failures int     `json:"failures"`
	Causes   []Cause `json:"causes"`
	// Shortages lists the resources that the load tester's own machine ran out of.
	Shortages []Cause `json:"shortages"`
}

// A Latency summarises the times from when actions were due until they were done, in milliseconds.
type Latency struct {
	P50 float64 `json:"p50"`
	P99 float64 `json:"p99"`
	Max float64 `json:"max"`
}

// A Cause is one reason why clients stopped, with their number and an example message.
type Cause struct {
	Name    string `json:"cause"`
	Clients int    `json:"clients"`
	Example string `json:"example"`
}

// AllFinished reports whether every client finished, without being stopped by a failure or a shortage.
func (r Report) AllFinished() bool {
	return r.Failures == 0 && !slices.ContainsFunc(r.Shortages, func(c Cause) bool { return c.Clients > 0 })
}

var remedies = map[string]string{
	outOfDescriptors: "Raise ulimit -n.",
	outOfPorts:       "Widen the range of local ports, or share the clients among machines.",
	outOfCPU:         "Run fewer clients here, or on a machine apart from the server.",
}

// String formats the report as a table.
func (r Report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s over %s: %d clients, %.1f s\n\n", r.Scenario, r.Transport, r.Clients, r.Seconds)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\tCount\tA second\tp50 ms\tp99 ms\tMax ms\t")
	row := func(name string, count int64, rate float64, l Latency) {
		fmt.Fprintf(table, "%s\t%d\t%.1f\t%.2f\t%.2f\t%.2f\t\n", name, count, rate, l.P50, l.P99, l.Max)
	}
	row("Log-ins", r.Logins, r.LoginsPerSecond, r.LoginTime)
	row("Moves", r.Moves, r.MovesPerSecond, r.MoveTime)
	_ = table.Flush() // a Builder cannot fail

	fmt.Fprintf(&text, "\nFailures: %d\n", r.Failures)
	for _, c := range r.Causes {
		fmt.Fprintf(&text, "  %d %s (%s)\n", c.Clients, c.Name, c.Example)
	}
	for _, c := range r.Shortages {
		fmt.Fprintf(&text, "This tool, not the server, ran out of %s", c.Name)
		if c.Clients > 0 {
			fmt.Fprintf(&text, " for %d of its clients", c.Clients)
		}
		fmt.Fprintf(&text, " (%s). %s\n", c.Example, remedies[c.Name])
	}
	return text.String()
}
