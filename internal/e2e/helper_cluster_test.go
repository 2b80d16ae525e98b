package e2e

import (
	"regexp"
	"slices"
	"strconv"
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
	flags          []string // each node's
}

func startCluster(t testing.TB, flags ...string) *testCluster {
	t.Helper()
	if storetest.OnPostgres() {
		t.Skip("this test starts its own PostgreSQL, so the run on SQLite covers it")
	}
	c := &testCluster{postgres: servicetest.Postgres(t), nats: servicetest.NATS(t)}
	data := t.TempDir()
	c.flags = slices.Concat(balancerFlags(), []string{"--database", c.postgres.URL, "--nats", c.nats.URL}, flags)
	// The nodes start at the same time, on an empty folder and an empty database.
	var starting []func() *serverProcess
	for range 3 {
		starting = append(starting, launchProcess(t, data, c.flags...))
	}
	for _, started := range starting {
		c.nodes = append(c.nodes, started())
	}
	c.testServer = &testServer{t: t, data: data, listening: balance(t, c.nodes...)}
	return c
}

// balance starts HAProxy in front of some nodes, and returns its addresses.
func balance(t testing.TB, nodes ...*serverProcess) servicetest.Listeners {
	t.Helper()
	var listeners []servicetest.Listeners
	for _, node := range nodes {
		listeners = append(listeners, node.listening)
	}
	return servicetest.HAProxy(t, listeners...)
}

// replace starts a node in place of one that has stopped. The new node has other ports, so later
// connections go through a new HAProxy.
func (c *testCluster) replace(node int) {
	c.t.Helper()
	c.nodes[node] = launchProcess(c.t, c.data, c.flags...)()
	c.listening = balance(c.t, c.nodes...)
}

// nodeOf returns the index of the node that serves a player. It searches the logs for the player's address,
// and so also checks that HAProxy passed the address on.
func (c *testCluster) nodeOf(p *playtest.SSHPlayer) int {
	c.t.Helper()
	return c.nodeThatLogs("address=" + p.Client.LocalAddr().String() + "\n")
}

// nodeThatLogs waits until a node has logged some text, and returns its index.
func (c *testCluster) nodeThatLogs(text string) (node int) {
	c.t.Helper()
	playtest.Eventually(c.t, "a node logs "+text, func() bool {
		node = slices.IndexFunc(c.nodes, func(n *serverProcess) bool { return strings.Contains(n.log.String(), text) })
		return node >= 0
	})
	return node
}

var loggedSlot = regexp.MustCompile(`connected to NATS" slot=(\d+)`)

func (c *testCluster) slotOf(node int) int {
	c.t.Helper()
	log := c.nodes[node].log
	playtest.Eventually(c.t, "the node logs its slot", func() bool { return loggedSlot.MatchString(log.String()) })
	slot, err := strconv.Atoi(loggedSlot.FindStringSubmatch(log.String())[1])
	playtest.Check(c.t, err)
	return slot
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
