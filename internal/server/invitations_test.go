package server

import (
	"net"
	"net/netip"
	"testing"
)

// A boundListener has an address, and does not listen.
type boundListener struct {
	net.Listener
	address string
}

func (l boundListener) Addr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.MustParseAddrPort(l.address))
}

func TestTheTeachersAddressIsOneThatTheServerListensOn(t *testing.T) {
	for bound, want := range map[string]string{
		"[::]:2280":      "http://localhost:2280",
		"127.0.0.2:2280": "http://127.0.0.2:2280",
		"192.0.2.1:2280": "http://192.0.2.1:2280",
	} {
		if got := teachersAddress(listeners{web: boundListener{address: bound}}, PublicHost{Name: "school.example"}); got != want {
			t.Errorf("on %s: got %s, want %s", bound, got, want)
		}
	}
}
