// Package metrics keeps a server's figures for Prometheus. Its methods are the
// hooks of other packages, which pass only constants as labels.
package metrics

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Readings are the figures that are asked for at each scrape.
type Readings struct {
	Rooms, BadLevels, StoreErrors func() int
}

// Metrics are one server's. They are safe for concurrent use.
type Metrics struct {
	registry                *prometheus.Registry
	connections             *prometheus.GaugeVec
	opened, refusals, games *prometheus.CounterVec
	logins                  prometheus.Counter
	moves                   prometheus.Histogram
}

// New returns figures with a registry of their own.
func New(read Readings) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "warren_rooms", Help: "Rooms that are open."}, asFloat(read.Rooms))
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "warren_bad_levels", Help: "Level files that are refused."}, asFloat(read.BadLevels))
	add.NewCounterFunc(prometheus.CounterOpts{Name: "warren_store_errors_total", Help: "Reads and writes that the database failed."}, asFloat(read.StoreErrors))

	// Each series starts at 0, or a rate would miss its first event.
	counter := func(name, help, label string, values ...string) *prometheus.CounterVec {
		series := add.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
		for _, value := range values {
			series.WithLabelValues(value)
		}
		return series
	}
	transports := []string{"ssh", "telnet", "web"}
	f := &Metrics{
		registry:    registry,
		connections: add.NewGaugeVec(prometheus.GaugeOpts{Name: "warren_connections", Help: "Connections that are open."}, []string{"transport"}),
		opened:      counter("warren_connections_total", "Connections let in.", "transport", transports...),
		refusals:    counter("warren_refusals_total", "Clients turned away.", "cause", "connections", "handshakes", "channels", "tabs", "login"),
		games:       counter("warren_games_total", "Games ended or put down.", "outcome", "won", "lost", "left", "unfinished"),
		logins:      add.NewCounter(prometheus.CounterOpts{Name: "warren_logins_total", Help: "Times that a player took a name or came back to one."}),
		moves: add.NewHistogram(prometheus.HistogramOpts{
			Name: "warren_move_seconds", Help: "Time from taking up a move to having its answer ready to send.",
			Buckets: prometheus.ExponentialBuckets(25e-6, 4, 10),
		}),
	}
	for _, transport := range transports {
		f.connections.WithLabelValues(transport)
	}
	return f
}

func asFloat(read func() int) func() float64 { return func() float64 { return float64(read()) } }

// Handler answers a scrape.
func (f *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(f.registry, promhttp.HandlerOpts{})
}

// Opened counts a connection in.
func (f *Metrics) Opened(transport string) {
	f.opened.WithLabelValues(transport).Inc()
	f.connections.WithLabelValues(transport).Inc()
}

// Closed counts a connection out.
func (f *Metrics) Closed(transport string) { f.connections.WithLabelValues(transport).Dec() }

// Refused counts a client that was turned away.
func (f *Metrics) Refused(cause string) { f.refusals.WithLabelValues(cause).Inc() }

// LoggedIn counts a log-in.
func (f *Metrics) LoggedIn() { f.logins.Inc() }

// Played counts a game.
func (f *Metrics) Played(outcome string) { f.games.WithLabelValues(outcome).Inc() }

// Answered records how long a move took.
func (f *Metrics) Answered(took time.Duration) { f.moves.Observe(took.Seconds()) }
