package main

import (
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"warren/internal/server"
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

// orEmpty returns the address, or "" if it is off.
func (a address) orEmpty() string {
	if a == off {
		return ""
	}
	return string(a)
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

// A publicHost is the flag that says how others reach this machine: by a name, or by
// the address of its web pages.
type publicHost server.PublicHost

// UnmarshalText is called by the flag parser.
func (h *publicHost) UnmarshalText(text []byte) error {
	parsed, err := server.ParsePublicHost(string(text))
	*h = publicHost(parsed)
	return err
}
