package e2e

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
	"warren/internal/transport/gate"
)

const (
	proxyHeader   = "PROXY TCP4 192.0.2.7 192.0.2.1 4321 22\r\n"
	proxiedClient = "address=192.0.2.7:4321"
)

func proxiedSocket(t *testing.T, address, more string) net.Conn {
	t.Helper()
	conn := dialTCP(t, address)
	_, err := io.WriteString(conn, proxyHeader+more)
	playtest.Check(t, err)
	return conn
}

func TestAListedProxyNamesTheClientAndASilentOneBlocksNobody(t *testing.T) {
	server := startServer(t, "--proxy-from", "10.0.0.0/8, 127.0.0.1/32")
	for _, address := range server.listening {
		dialTCP(t, address)
	}
	conn := proxiedSocket(t, server.listening["Telnet"], "")
	overTelnet := playtest.Piped(t, conn, conn)
	overTelnet.Expect("warren> ")

	config := &ssh.ClientConfig{User: "play", HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	secured, channels, requests, err := ssh.NewClientConn(proxiedSocket(t, server.listening["SSH"], ""), "", config)
	playtest.Check(t, err)
	unreadShell(t, ssh.NewClient(secured, channels, requests))

	dial := func(_ context.Context, _, address string) (net.Conn, error) {
		return proxiedSocket(t, address, ""), nil
	}
	socketPlayer(t, &http.Client{Transport: &http.Transport{DialContext: dial}}, server.site(), "").Expect("Type a number")
	for _, transport := range []string{"ssh", "telnet", "web"} {
		playtest.Eventually(t, "the client is logged on "+transport, func() bool {
			return strings.Contains(server.log.String(), "transport="+transport+" "+proxiedClient)
		})
	}
	server.stop()
	overTelnet.Expect("The server is stopping")
}

func TestAListedProxyMustSendTheHeader(t *testing.T) {
	server := startServer(t, "--proxy-from=127.0.0.0/8")
	for _, address := range server.listening {
		assertEqual(t, "the answer", tcpPlayer(t, address).Enter("GET / HTTP/1.0", "").End(), "")
	}
}

func TestAProxyHeaderFromAnUnlistedAddressIsNotTrusted(t *testing.T) {
	server := startServer(t, "--proxy-from=10.0.0.0/8")
	server.telnet().Type(proxyHeader).Enter("quit").End()
	tcpPlayer(t, server.listening["Web"]).Type(proxyHeader + "GET / HTTP/1.0\r\n\r\n").Expect("400 Bad Request")
	server.run("levels")
	assertLacks(t, server.log.String(), proxiedClient)
}

func TestARefusalGetsThroughAProxyWithInputUnread(t *testing.T) {
	server := startServer(t, "--proxy-from=127.0.0.1/32", "--max-connections=1")
	first := proxiedSocket(t, server.listening["Telnet"], "")
	playtest.Piped(t, first, first).Expect("warren> ")
	for name, address := range server.listening {
		refusal, err := io.ReadAll(proxiedSocket(t, address, strings.Repeat("help\n", 2000)))
		playtest.Check(t, err)
		assertEqual(t, "whether "+name+" says why", strings.Contains(string(refusal), gate.FullMessage), true)
	}
}
