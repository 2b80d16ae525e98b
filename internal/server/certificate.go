package server

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

// certificateRefresh is how often the certificate's files are read, so that a renewal needs no restart.
const certificateRefresh = time.Minute

// A certificate is the web server's, as its files last held it. It is safe for concurrent use.
type certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu      sync.Mutex // guards the fields below
	current *tls.Certificate
	readAt  time.Time
}

// loadTLS returns the web server's TLS settings, or nil if it serves plain HTTP.
func loadTLS(config Config) (*tls.Config, error) {
	if config.TLSCert == "" {
		return nil, nil
	}
	c := &certificate{certFile: config.TLSCert, keyFile: config.TLSKey, log: config.Log}
	if err := c.read(); err != nil {
		return nil, err
	}
	// HTTP/2 is not offered, since the limits on a connection expect one request at a time.
	return &tls.Config{GetCertificate: c.get, NextProtos: []string{"http/1.1"}}, nil
}

func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.readAt) >= certificateRefresh {
		if err := c.read(); err != nil {
			c.log.Warn("keeping the last certificate", "cause", err)
		}
	}
	return c.current, nil
}

func (c *certificate) read() error {
	c.readAt = time.Now()
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err != nil {
		return fmt.Errorf("cannot use --tls-cert %s with --tls-key %s: %w", c.certFile, c.keyFile, err)
	}
	c.current = &pair
	return nil
}
