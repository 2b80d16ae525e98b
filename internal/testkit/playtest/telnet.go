package playtest

import (
	"net"
	"testing"
)

// A TelnetPlayer is a player on a bare TCP connection. It negotiates only what
// a test types.
type TelnetPlayer struct {
	*Player
	Conn net.Conn
}

// Telnet opens a connection, which is closed with the test.
func Telnet(t testing.TB, address string) *TelnetPlayer {
	t.Helper()
	conn, err := net.Dial("tcp", address)
	Check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return &TelnetPlayer{Player: Piped(t, conn, conn), Conn: conn}
}
