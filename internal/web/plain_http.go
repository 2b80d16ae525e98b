package web

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
)

// handshakeRecord is the first byte that a TLS client sends.
const handshakeRecord = 0x16

var errPlainHTTP = errors.New("the client asked for plain HTTP, and was sent to HTTPS")

// A redirectingListener goes beneath a TLS listener. It sends a browser that speaks plain HTTP to the
// same address by HTTPS, since a browser tries plain HTTP for an address that is typed with a port.
type redirectingListener struct{ net.Listener }

func (l redirectingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &redirectingConn{Conn: conn}, nil
}

// A redirectingConn does its work in its first Read, which is under the handshake's deadline.
type redirectingConn struct {
	net.Conn
	started bool
}

func (c *redirectingConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if c.started || n == 0 {
		return n, err
	}
	c.started = true
	if p[0] == handshakeRecord {
		return n, err
	}
	return 0, c.redirect(io.MultiReader(bytes.NewReader(p[:n]), c.Conn))
}

// redirect answers the request that the client has sent, and returns the error that ends the connection.
func (c *redirectingConn) redirect(sent io.Reader) error {
	request, err := http.ReadRequest(bufio.NewReader(io.LimitReader(sent, maxHeaderBytes)))
	if err != nil {
		return errors.New("the client spoke neither TLS nor HTTP") // the cause may quote a secret path
	}
	target := url.URL{Scheme: "https", Host: request.Host, Path: request.URL.Path, RawPath: request.URL.RawPath, RawQuery: request.URL.RawQuery}
	response := http.Response{
		StatusCode: http.StatusSeeOther, ProtoMajor: 1, ProtoMinor: 1, Close: true,
		Header: http.Header{"Location": {target.String()}},
	}
	_ = response.Write(c.Conn) // fails only if the browser has gone
	return errPlainHTTP
}
