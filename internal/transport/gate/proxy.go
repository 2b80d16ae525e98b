package gate

import (
	"net"
	"net/netip"
	"slices"

	"github.com/pires/go-proxyproto"
)

// BehindProxies returns a TCP listener that requires a PROXY header from the
// given networks, and leaves other connections as they are. The header is read
// on a connection's first use, so a silent proxy does not hold up Accept.
func BehindProxies(inner net.Listener, proxies []netip.Prefix) net.Listener {
	return &proxyproto.Listener{Listener: inner, ConnPolicy: func(conn proxyproto.ConnPolicyOptions) (proxyproto.Policy, error) {
		peer := conn.Upstream.(*net.TCPAddr).AddrPort().Addr().Unmap().WithZone("")
		if slices.ContainsFunc(proxies, func(network netip.Prefix) bool { return network.Contains(peer) }) {
			return proxyproto.REQUIRE, nil
		}
		return proxyproto.SKIP, nil
	}}
}
