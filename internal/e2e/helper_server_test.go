package e2e

import (
	"runtime"
	"testing"

	"warren/internal/testkit/servicetest"
	"warren/internal/testkit/storetest"
)

// A testServer is what players connect to: one server process, or HAProxy in front of several.
type testServer struct {
	t         testing.TB
	data      string            // the data folder
	listening map[string]string // addresses by name: SSH, Telnet, Web and Metrics
	log       *serverLog
	stop      func()        // sends SIGTERM, and waits for a clean exit
	nodes     []*testServer // the servers behind HAProxy, if it is in use
}

func startServer(t testing.TB, flags ...string) *testServer {
	t.Helper()
	return startServerIn(t, t.TempDir(), flags...)
}

// startServerIn starts a server on a data folder. On PostgreSQL it starts two nodes behind HAProxy, unless
// there are flags: a flag such as a limit applies to each node separately, and the test would not see it
// work.
func startServerIn(t testing.TB, data string, flags ...string) *testServer {
	t.Helper()
	if storetest.OnPostgres() && len(flags) == 0 {
		return startTwoNodes(t, data)
	}
	return startNode(t, data, newServerLog(t), flags...)
}

// startNode starts one server, which must stop cleanly when the test ends.
func startNode(t testing.TB, data string, log *serverLog, flags ...string) *testServer {
	t.Helper()
	command := serveCommand(data, append(backendOf(t, data).flags(), flags...)...)
	s := launch(t, command, data, log)().testServer
	if runtime.GOOS != "windows" {
		t.Cleanup(s.stop)
	}
	return s
}

// startTwoNodes starts two nodes behind HAProxy, which spreads the players over both.
func startTwoNodes(t testing.TB, data string) *testServer {
	t.Helper()
	log := newServerLog(t)
	one, other := startNode(t, data, log, balancerFlags()...), startNode(t, data, log, balancerFlags()...)
	return &testServer{
		t: t, data: data, log: log, listening: servicetest.HAProxy(t, one.listening, other.listening),
		nodes: []*testServer{one, other}, stop: func() { one.stop(); other.stop() },
	}
}

// balancerFlags returns the flags that a node needs behind deploy/haproxy.cfg.
func balancerFlags() []string { return []string{withMetrics, "--proxy-from=127.0.0.1/32"} }
