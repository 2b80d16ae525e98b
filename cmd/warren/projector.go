package main

import "net/http"

// projector gives the pages that show rooms and replays.
func (sv *server) projector(sshCommand, webAddress string) func(*http.ServeMux) {
	return nil
}
