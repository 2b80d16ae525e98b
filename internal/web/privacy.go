package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// A Privacy says what keeps others on the network from reading a request.
type Privacy int

const (
	// Exposed is for plain HTTP that may have crossed a network.
	Exposed Privacy = iota
	// Local is for plain HTTP from a browser on the server's own machine.
	Local
	// Encrypted is for HTTPS, to this server or to a proxy that it trusts.
	Encrypted
)

// PrivacyOf returns a request's privacy. It believes the header X-Forwarded-Proto from
// a peer on loopback, or in one of the proxies' networks.
func PrivacyOf(r *http.Request, proxies []netip.Prefix) Privacy {
	address, _ := netip.ParseAddrPort(r.RemoteAddr) // after an error, it is in no network
	peer := address.Addr().Unmap().WithZone("")
	trusted := peer.IsLoopback() || slices.ContainsFunc(proxies, func(network netip.Prefix) bool { return network.Contains(peer) })
	switch {
	case r.TLS != nil, trusted && forwardedFromHTTPS(r.Header):
		return Encrypted
	case peer.IsLoopback() && isLocalHost(r.Host) && !isForwarded(r.Header):
		return Local
	}
	return Exposed
}

// forwardedFromHTTPS reports whether X-Forwarded-Proto names HTTPS and nothing else. A proxy
// may add its own value to one that the client sent.
func forwardedFromHTTPS(header http.Header) bool {
	// A site that has pointed its name at loopback can have a browser send the header, but cannot change its origin.
	if strings.HasPrefix(header.Get("Origin"), "http://") {
		return false
	}
	for protocol := range strings.SplitSeq(strings.Join(header.Values("X-Forwarded-Proto"), ","), ",") {
		if !strings.EqualFold(strings.TrimSpace(protocol), "https") {
			return false
		}
	}
	return true
}

// isForwarded reports whether a request shows any sign of having come through a proxy.
func isForwarded(header http.Header) bool {
	for name := range header {
		if strings.Contains(name, "Forwarded") || strings.HasSuffix(name, "-Ip") || name == "Via" {
			return true
		}
	}
	// A proxy may add no header and rewrite Host, but a form's origin is still what the browser saw.
	origin, err := url.Parse(header.Get("Origin"))
	return err != nil || (origin.Host != "" && !isLocalHost(origin.Host))
}

// isLocalHost reports whether a host, with or without a port, can only mean this machine.
// Any other name could be one that a hostile site has pointed at it.
func isLocalHost(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	address, _ := netip.ParseAddr(name)
	return name == "localhost" || strings.HasSuffix(name, ".localhost") || address.IsLoopback()
}
