package web

import (
	"net/http"

	"github.com/coder/websocket"
)

// AcceptSocket upgrades a request to a WebSocket, if it comes from a page of the request's own
// host or of publicHost, which may be empty. If it returns an error, it has answered the request.
func AcceptSocket(w http.ResponseWriter, r *http.Request, publicHost string) (*websocket.Conn, error) {
	options := &websocket.AcceptOptions{} // the library always allows the request's own host
	if publicHost != "" {
		options.OriginPatterns = []string{publicHost}
	}
	return websocket.Accept(w, r, options)
}
