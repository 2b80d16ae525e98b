// Package metrics collects a server's Prometheus metrics. It is the only package in the
// server that imports the Prometheus library.
//
// Other packages report events through small interfaces of their own, which
// [Metrics] implements. Values that can be read at any time come from [Sources] instead. Label
// values must be constants, never a player's input, so that the number of series stays
// fixed.
package metrics

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Sources holds the functions that are called at each scrape to get current values.
type Sources struct {
	Rooms, BadLevels, StoreErrors func() int
}

// Metrics holds one server's metrics. It is safe for concurrent use.
type Metrics struct {
	registry                *prometheus.Registry
	connections             *prometheus.GaugeVec
	opened, refusals, games *prometheus.CounterVec
	logins                  prometheus.Counter
	moves                   prometheus.Histogram
}

// New returns metrics that have their own registry.
func New(read Sources) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "warren_rooms", Help: "Rooms that are open."}, asFloat(read.Rooms))
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "warren_bad_levels", Help: "Level files that are refused."}, asFloat(read.BadLevels))
	factory.NewCounterFunc(prometheus.CounterOpts{Name: "warren_store_errors_total", Help: "Reads and writes that the database failed."}, asFloat(read.StoreErrors))

	// Create every series at 0. Otherwise Prometheus's rate function would miss its first event.
	counter := func(name, help, label string, values ...string) *prometheus.CounterVec {
		series := factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
		for _, value := range values {
			series.WithLabelValues(value)
		}
		return series
	}
	transports := []string{"ssh", "telnet", "web"}
	m := &Metrics{
		registry:    registry,
		connections: factory.NewGaugeVec(prometheus.GaugeOpts{Name: "warren_connections", Help: "Connections that are open."}, []string{"transport"}),
		opened:      counter("warren_connections_total", "Connections let in.", "transport", transports...),
		refusals:    counter("warren_refusals_total", "Clients turned away.", "cause", "connections", "handshakes", "channels", "tabs", "login"),
		games:       counter("warren_games_total", "Games ended or put down.", "outcome", "won", "lost", "left", "unfinished"),
		logins:      factory.NewCounter(prometheus.CounterOpts{Name: "warren_logins_total", Help: "Times that a player took a name or came back to one."}),
		moves: factory.NewHistogram(prometheus.HistogramOpts{
			Name: "warren_move_seconds", Help: "Time from taking up a move to having its answer ready to send.",
			Buckets: prometheus.ExponentialBuckets(25e-6, 4, 10),
		}),
	}
	for _, transport := range transports {
		m.connections.WithLabelValues(transport)
	}
	return m
}

func asFloat(read func() int) func() float64 { return func() float64 { return float64(read()) } }

// Handler returns the HTTP handler that Prometheus scrapes.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// Opened records that a connection was accepted.
func (m *Metrics) Opened(transport string) {
	m.opened.WithLabelValues(transport).Inc()
	m.connections.WithLabelValues(transport).Inc()
}

// Closed records that a connection has closed.
func (m *Metrics) Closed(transport string) { m.connections.WithLabelValues(transport).Dec() }

// Refused counts a client that was turned away.
func (m *Metrics) Refused(cause string) { m.refusals.WithLabelValues(cause).Inc() }

// LoggedIn counts a log-in.
func (m *Metrics) LoggedIn() { m.logins.Inc() }

// Played counts a game that ended or was left unfinished.
func (m *Metrics) Played(outcome string) { m.games.WithLabelValues(outcome).Inc() }

// Answered records how long the server took to answer a move.
func (m *Metrics) Answered(took time.Duration) { m.moves.Observe(took.Seconds()) }
