package main

import (
	"net/http"

	"warren/internal/web/projector"
)

// projector gives the pages that show rooms.
func (sv *server) projector(sshCommand, webAddress string) func(*http.ServeMux) {
	pages := &projector.Pages{Rooms: sv.rooms, Store: sv.store, SSHCommand: sshCommand, WebAddress: webAddress, Log: sv.log}
	return pages.Routes
}
