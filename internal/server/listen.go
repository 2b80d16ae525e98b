package server

import (
	"crypto/tls"
	"fmt"
	"net"

	"warren/internal/transport/gate"
)

// listeners holds the server's sockets. One that is turned off is nil.
type listeners struct {
	ssh, telnet, web, metrics net.Listener
	// webTLS is nil if the web listener speaks plain HTTP.
	webTLS *tls.Config
}

func listen(config Config, cleanup *cleanups) (listeners, error) {
	webTLS, err := loadTLS(config)
	if err != nil {
		return listeners{}, err
	}
	all := listeners{webTLS: webTLS}
	for _, each := range []struct {
		name, flag, address string
		listener            *net.Listener
	}{
		{"SSH", "--ssh", config.SSH, &all.ssh},
		{"Telnet", "--telnet", config.Telnet, &all.telnet},
		{"Web", "--web", config.Web, &all.web},
		{"metrics", "--metrics", config.Metrics, &all.metrics},
	} {
		if each.address == "" {
			continue
		}
		listener, err := net.Listen("tcp", each.address)
		if err != nil {
			return listeners{}, fmt.Errorf("cannot serve %s: %w (choose another address with %s)", each.name, err, each.flag)
		}
		cleanup.add(func() { _ = listener.Close() }) // it is usually closed already
		*each.listener = listener
		if each.listener != &all.metrics { // monitoring never comes through the load balancer
			*each.listener = gate.BehindProxies(listener, config.ProxyFrom)
		}
	}
	return all, nil
}
