package server

import (
	"cmp"
	"net"
	"strings"
)

// invitations holds what a player types to connect. One whose listener is off is empty.
type invitations struct {
	ssh, telnet, web string
	// sshAddress is the HOST:PORT that warren submit takes.
	sshAddress string
}

func invitationsFor(listening listeners, public PublicHost) invitations {
	var invite invitations
	if listening.ssh != nil {
		host, port := public.hostAndPort(listening.ssh)
		invite.sshAddress = net.JoinHostPort(host, port)
		invite.ssh = "ssh -p " + port + " play@" + host
		if port == "22" {
			invite.ssh = "ssh play@" + host
		}
	}
	if listening.telnet != nil {
		host, port := public.hostAndPort(listening.telnet)
		invite.telnet = "telnet " + host + " " + port
	}
	if listening.web != nil {
		invite.web = cmp.Or(public.Pages, "http://"+net.JoinHostPort(public.hostAndPort(listening.web)))
		if listening.webTLS != nil {
			invite.web = strings.Replace(invite.web, "http://", "https://", 1)
		}
	}
	return invite
}

// teachersAddress returns the address at which teachers can reach the web pages, or "" if those are off.
// Without HTTPS, they can do so only by loopback. If the listener is not on that, its pages say how to set up HTTPS.
func teachersAddress(listening listeners, public PublicHost) string {
	address := invitationsFor(listening, public).web
	if address == "" || strings.HasPrefix(address, "https://") {
		return address
	}
	host, port, _ := net.SplitHostPort(listening.web.Addr().String())
	if net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, port) + string(public.Root)
}

// hostAndPort returns the address at which other machines can reach a listener.
func (p PublicHost) hostAndPort(listener net.Listener) (host, port string) {
	host, port, _ = net.SplitHostPort(listener.Addr().String())
	if net.ParseIP(host).IsUnspecified() {
		host = networkAddress()
	}
	return cmp.Or(p.Name, host), port
}

// networkAddress picks one of this machine's addresses, or localhost if it has none.
// It prefers a real network to a tunnel, and then IPv4, which is easier to type, to IPv6.
func networkAddress() string {
	best, bestRank := "localhost", 0
	interfaces, _ := net.Interfaces() // after an error there are none, and the answer is localhost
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
