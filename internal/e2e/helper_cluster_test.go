package e2e

import (
	"slices"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/servicetest"
	"warren/internal/testkit/storetest"
)

// A testCluster is three real processes with a PostgreSQL, NATS and HAProxy of their own.
type testCluster struct {
	*testServer    // as reached through HAProxy
	nodes          []*serverProcess
	postgres, nats *servicetest.Service
}

func startCluster(t testing.TB, flags ...string) *testCluster {
	t.Helper()
	if storetest.OnPostgres() {
		t.Skip("it has a PostgreSQL of its own, and so has run already")
	}
	c := &testCluster{postgres: servicetest.Postgres(t), nats: servicetest.NATS(t)}
	data := t.TempDir()
	flags = slices.Concat(behindBalancer(), []string{"--database", c.postgres.URL, "--nats", c.nats.URL}, flags)
	// They start at once, on an empty folder and an empty database.
	var starting []func() *serverProcess
	for range 3 {
		starting = append(starting, launchProcess(t, data, flags...))
	}
	var listeners []servicetest.Listeners
	for _, started := range starting {
		node := started()
		c.nodes, listeners = append(c.nodes, node), append(listeners, node.listening)
	}
	c.testServer = &testServer{t: t, data: data, listening: servicetest.HAProxy(t, listeners...)}
	return c
}

// nodeOf goes by the logs, which have a player's own address only if HAProxy passed it on.
func (c *testCluster) nodeOf(p *playtest.SSHPlayer) (node int) {
	c.t.Helper()
	playtest.Eventually(c.t, "a node logs the session", func() bool {
		node = slices.IndexFunc(c.nodes, func(n *serverProcess) bool {
			return strings.Contains(n.log.String(), "address="+p.Client.LocalAddr().String()+"\n")
		})
		return node >= 0
	})
	return node
}

// on connects until HAProxy, which picks the least busy node, picks this one.
func (c *testCluster) on(node int, connect func() *playtest.SSHPlayer) *playtest.SSHPlayer {
	c.t.Helper()
	for range 12 {
		p := connect()
		if c.nodeOf(p) == node {
			return p
		}
		defer p.Client.Close()
	}
	c.t.Fatalf("nobody was sent to node %d", node)
	return nil
}

func (c *testCluster) count(query string, args ...any) int {
	c.t.Helper()
	return storedValue[int](c.t, storetest.Database(c.postgres.URL).Connect(c.t), query, args...)
}

// awaitLogs waits until every node has logged a text so many times.
func (c *testCluster) awaitLogs(text string, times int) {
	c.t.Helper()
	playtest.Eventually(c.t, "every node logs "+text, func() bool {
		return !slices.ContainsFunc(c.nodes, func(n *serverProcess) bool { return strings.Count(n.log.String(), text) < times })
	})
}

// project follows a room's events on a node.
func (s *testServer) project(code string) *playtest.Player {
	s.t.Helper()
	return s.direct("Web").Enter("GET /room/"+code+"/events HTTP/1.0", "")
}
