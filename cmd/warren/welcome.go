package main

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
)

// A publicHost is the flag that says how others reach this machine: by a name,
// or by the address of its pages.
type publicHost struct {
	name, withPort string
	pages          string // empty where only a name was given
}

// UnmarshalText is called by the flag parser.
func (h *publicHost) UnmarshalText(text []byte) error {
	given := strings.TrimSuffix(string(text), "/")
	if given == "" {
		return nil
	}
	address := given
	if !strings.Contains(given, "://") {
		address = "http://" + given
	}
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || (address != "http://"+u.Host && address != "https://"+u.Host) {
		return fmt.Errorf("%q is neither a name such as games.example.org nor an address such as https://games.example.org", given)
	}
	h.name, h.withPort = u.Hostname(), u.Host
	if address == given || u.Port() != "" {
		h.pages = address
	}
	return nil
}

func (h publicHost) webAddress(host, port string) string {
	return cmp.Or(h.pages, "http://"+net.JoinHostPort(host, port))
}

func sshCommand(host, port string) string {
	if port == "22" {
		return "ssh play@" + host
	}
	return "ssh -p " + port + " play@" + host
}

func telnetCommand(host, port string) string { return "telnet " + host + " " + port }

// invitations gives what a player types to come in, by transport.
func (c *serveCommand) invitations(open []transport) map[string]string {
	all := map[string]string{}
	for _, t := range open {
		host, port := reachable(t.listener.Addr())
		all[t.name] = t.invitation(cmp.Or(c.PublicHost.name, host), port)
	}
	return all
}

func (c *serveCommand) welcome(out io.Writer, open []transport, metrics net.Addr, fingerprint string, server *server) {
	fmt.Fprint(out, "Warren is running. To play:\n\n")
	for _, t := range open {
		fmt.Fprintln(out, "   ", c.invitations(open)[t.name])
	}
	fmt.Fprintln(out)
	for _, t := range open {
		fmt.Fprintf(out, "%-9s %s\n", t.name, t.listener.Addr())
	}
	if metrics != nil {
		fmt.Fprintf(out, "Metrics   %s\n", metrics)
	}
	fmt.Fprintf(out, "Host key  %s\n", fingerprint)
	fmt.Fprintf(out, "Levels    %s (%d)\n", c.Folders.levels(), len(server.library.Levels()))
	fmt.Fprintf(out, "Data      %s\n", c.Folders.Data)
	if database := c.Folders.Database; database != "" {
		fmt.Fprintf(out, "Database  %s\n", database.place())
		if c.Folders.hasSQLite() {
			fmt.Fprintf(out, "          %s is not in use. warren move copies it into an empty database.\n", c.Folders.database())
		}
	}
	if server.node != nil {
		fmt.Fprintf(out, "Node      %d\n", server.node.Slot())
	}
	if server.teachers.Count() == 0 {
		fmt.Fprint(out, "\nThere is no teacher yet. Make a key with ssh-keygen if you have none, then:\n\n")
		fmt.Fprintf(out, "    warren teacher add --data \"%s\" ~/.ssh/id_ed25519.pub\n", c.Folders.Data)
	}
	fmt.Fprint(out, "\nPress Ctrl-C to stop.\n")
}
