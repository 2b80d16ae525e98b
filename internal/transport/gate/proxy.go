package gate

import (
	"net"
	"net/netip"
	"slices"

	"github.com/pires/go-proxyproto"
)

// BehindProxies wraps a TCP listener. A connection from one of the proxies'
// networks must start with a PROXY protocol header, and other connections are left
// as they are. The header is read on the connection's first use, so a silent proxy
// cannot block Accept.
func BehindProxies(inner net.Listener, proxies []netip.Prefix) net.Listener {
	return &proxyproto.Listener{Listener: inner, ConnPolicy: func(conn proxyproto.ConnPolicyOptions) (proxyproto.Policy, error) {
		peer := conn.Upstream.(*net.TCPAddr).AddrPort().Addr().Unmap().WithZone("")
		if slices.ContainsFunc(proxies, func(network netip.Prefix) bool { return network.Contains(peer) }) {
			return proxyproto.REQUIRE, nil
		}
		return proxyproto.SKIP, nil
	}}
}
