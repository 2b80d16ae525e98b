package server

import (
	"log/slog"
	"net/netip"
	"time"

	"warren/internal/play/catalog"
	"warren/internal/play/render"
	"warren/internal/store/datadir"
	"warren/internal/transport/term"
	"warren/sshserver"
)

// A Config describes a server. docs/operating.md explains each setting under the name of its flag.
type Config struct {
	// These are the addresses to listen on. An empty one turns that listener off.
	SSH, Telnet, Web, Metrics string
	// ProxyFrom holds the networks of load balancers, which must send a PROXY header.
	ProxyFrom  []netip.Prefix
	PublicHost PublicHost
	// TLSCert and TLSKey are PEM files. If they are set, the web listener speaks HTTPS only.
	TLSCert, TLSKey string
	// TLSProxyFrom holds the networks of proxies that are believed when they say that a request came by HTTPS.
	TLSProxyFrom []netip.Prefix
	// Drain is how long the server goes on serving after a signal to stop.
	Drain time.Duration

	Data datadir.Dir
	// NATS, if set, makes the server one of several nodes. Data must then name a PostgreSQL database.
	NATS string

	MaxConnections int
	MaxMoves       int
	SSHLimits      sshserver.Limits
	LineLimits     term.Limits

	// Games and Styles are the two tables of games. Each game needs a row in both.
	Games  catalog.Games
	Styles render.Styles

	Log *slog.Logger
}
