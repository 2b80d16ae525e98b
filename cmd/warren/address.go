package main

import (
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
)

// An address is a flag that says where to listen.
type address string

const off address = "off"

// Validate is called by the flag parser.
func (a address) Validate() error {
	if a == off {
		return nil
	}
	_, port, err := net.SplitHostPort(string(a))
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return fmt.Errorf("%q is not an address such as :2222 or 127.0.0.1:2222, or off", a)
	}
	return nil
}

// networks is a flag's list of address ranges.
type networks []netip.Prefix

// UnmarshalText is called by the flag parser.
func (n *networks) UnmarshalText(text []byte) error {
	for word := range strings.FieldsSeq(strings.ReplaceAll(string(text), ",", " ")) {
		network, err := netip.ParsePrefix(word)
		if err != nil || network.Addr().Is4In6() {
			return fmt.Errorf("%q is not a network such as 10.0.0.0/24, or 10.0.0.5/32 for one machine", word)
		}
		*n = append(*n, network)
	}
	return nil
}

// reachable spells a listener's address as others on the network should.
func reachable(listening net.Addr) (host, port string) {
	host, port, _ = net.SplitHostPort(listening.String())
	if net.ParseIP(host).IsUnspecified() {
		host = networkAddress()
	}
	return host, port
}

// networkAddress picks this machine's address on its first live network. A
// cable or radio comes before a tunnel, and IPv4, which is easier to type,
// before IPv6.
func networkAddress() string {
	best, bestRank := "localhost", 0
	interfaces, _ := net.Interfaces() // with none, localhost is the truth
	for _, each := range interfaces {
		addresses, _ := each.Addrs()
		for _, addr := range addresses {
			network, ok := addr.(*net.IPNet)
			if !ok || each.Flags&net.FlagRunning == 0 || !network.IP.IsGlobalUnicast() {
				continue
			}
			rank := 1
			if each.Flags&net.FlagPointToPoint == 0 {
				rank += 2
			}
			if network.IP.To4() != nil {
				rank++
			}
			if rank > bestRank {
				best, bestRank = network.IP.String(), rank
			}
		}
	}
	return best
}
