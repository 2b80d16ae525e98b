package e2e

import (
	"slices"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/servicetest"
	"warren/internal/testkit/storetest"
)

// A testCluster is three server processes with a PostgreSQL, NATS and HAProxy of their own.
type testCluster struct {
	*testServer    // connects through HAProxy
	nodes          []*serverProcess
	postgres, nats *servicetest.Service
}

func startCluster(t testing.TB, flags ...string) *testCluster {
	t.Helper()
	if storetest.OnPostgres() {
		t.Skip("this test starts its own PostgreSQL, so the run on SQLite covers it")
	}
	c := &testCluster{postgres: servicetest.Postgres(t), nats: servicetest.NATS(t)}
	data := t.TempDir()
	flags = slices.Concat(balancerFlags(), []string{"--database", c.postgres.URL, "--nats", c.nats.URL}, flags)
	// The nodes start at the same time, on an empty folder and an empty database.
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

// nodeOf returns the index of the node that serves a player. It searches the logs for the player's address,
// and so also checks that HAProxy passed the address on.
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

// on returns a player on the given node. HAProxy picks the least busy node, so on keeps the connections
// that go elsewhere open until one reaches this node.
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
	db := storetest.Database(c.postgres.URL).Connect(c.t)
	defer db.Close() // a test that polls would otherwise use up PostgreSQL's connections
	return storedValue[int](c.t, db, query, args...)
}

// awaitLogs waits until every node has logged the text at least that many times.
func (c *testCluster) awaitLogs(text string, times int) {
	c.t.Helper()
	playtest.Eventually(c.t, "every node logs "+text, func() bool {
		return !slices.ContainsFunc(c.nodes, func(n *serverProcess) bool { return strings.Count(n.log.String(), text) < times })
	})
}

// followRoom requests the projector's event stream for a room, directly from one node.
func (s *testServer) followRoom(code string) *playtest.Player {
	s.t.Helper()
	return s.dialAsProxy("Web").Enter("GET /room/"+code+"/events HTTP/1.0", "")
}
