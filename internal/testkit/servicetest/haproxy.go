package servicetest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

// Listeners are a server's addresses, by the names that it prints as it starts: SSH, Telnet, Web and
// Metrics.
type Listeners = map[string]string

var ports = map[string]string{"SSH": "2222", "Telnet": "2323", "Web": "2280", "Metrics": "2290"}

// HAProxy starts a balancer for up to three nodes, and returns its addresses. It uses deploy/haproxy.cfg,
// with the addresses changed and a lower limit on connections.
func HAProxy(tb testing.TB, nodes ...Listeners) Listeners {
	tb.Helper()
	path := findProgram(tb, "haproxy", "/usr/sbin")
	deployedSettings, err := os.ReadFile(deployFile("haproxy.cfg"))
	playtest.Check(tb, err)
	changes := []string{"maxconn 9000", "maxconn 200", "parse-resolv-conf", "nameserver none 127.0.0.1:" + freePort(tb)}
	front := Listeners{}
	var sockets []*os.File
	for name, port := range ports {
		for i, node := range nodes {
			changes = append(changes, fmt.Sprintf("node%d:%s", i+1, port), node[name])
		}
		if name == "Metrics" {
			continue
		}
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		playtest.Check(tb, err)
		socket, err := listener.File()
		playtest.Check(tb, err)
		defer listener.Close()
		defer socket.Close()
		changes = append(changes, "bind :"+port, fmt.Sprint("bind fd@", 3+len(sockets)))
		front[name], sockets = listener.Addr().String(), append(sockets, socket)
	}
	settings := strings.NewReplacer(changes...).Replace(string(deployedSettings))
	settings = regexp.MustCompile(`(?m)^ *server node\d node\d:.*\n`).ReplaceAllString(settings, "")
	file := filepath.Join(tb.TempDir(), "haproxy.cfg")
	playtest.Check(tb, os.WriteFile(file, []byte(settings), 0o600))

	// HAProxy inherits sockets that are already listening, so clients need not wait for it to start.
	haproxy := exec.Command(path, "-db", "-f", file)
	haproxy.ExtraFiles, haproxy.Stderr = sockets, tb.Output()
	playtest.Check(tb, haproxy.Start())
	tb.Cleanup(func() { _, _ = haproxy.Process.Kill(), haproxy.Wait() })
	return front
}
