package main

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	_ "net/http/pprof" //nolint:gosec // for comparing profiles with Warren's

	"charm.land/ssh"
	"charm.land/wish/v2"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// floorCommand runs the floor: an SSH server that answers every line with the same fixed bytes.
type floorCommand struct {
	HostKey string `arg:"" help:"Where to keep the host key."`
	Screen  int    `arg:"" help:"Bytes in an answer."`
}

func (c *floorCommand) Run() error {
	answer := bytes.Repeat([]byte("X"), c.Screen)
	return serveWish(c.HostKey, func(ssh.Handler) ssh.Handler {
		return func(s ssh.Session) {
			keys := make([]byte, 256)
			_, err := s.Write(answer)
			for err == nil {
				var n int
				n, err = s.Read(keys)
				for range bytes.Count(keys[:n], []byte("\r")) {
					_, err = s.Write(answer)
				}
			}
		}
	})
}

// serveWish runs a wish server with the default settings.
func serveWish(hostKey string, middleware wish.Middleware) error {
	server, err := wish.NewServer(wish.WithHostKeyPath(hostKey), wish.WithMiddleware(middleware))
	if err != nil {
		return err
	}
	return listen(server.Serve)
}

// listen runs an SSH server beside Go's metrics, and prints their addresses in the same form as Warren does.
func listen(serve func(net.Listener) error) error {
	listener, err := net.Listen("tcp", anyLoopbackPort)
	if err != nil {
		return err
	}
	metrics, err := net.Listen("tcp", anyLoopbackPort)
	if err != nil {
		return err
	}
	http.Handle("/metrics", promhttp.Handler())
	go http.Serve(metrics, nil) //nolint:errcheck,gosec // it serves loopback, and ends with the process
	fmt.Printf("SSH %s\nMetrics %s\n%s\n", listener.Addr(), metrics.Addr(), readyLine)
	return serve(listener)
}
