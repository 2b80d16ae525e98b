package playtest

import (
	"net"
	"testing"
)

// A TelnetPlayer is a player on a plain TCP connection. It negotiates no telnet options unless the test
// types the bytes.
type TelnetPlayer struct {
	*Player
	Conn net.Conn
}

// Telnet opens a connection, which is closed when the test ends.
func Telnet(t testing.TB, address string) *TelnetPlayer {
	t.Helper()
	conn, err := net.Dial("tcp", address)
	Check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return &TelnetPlayer{Player: Piped(t, conn, conn), Conn: conn}
}
