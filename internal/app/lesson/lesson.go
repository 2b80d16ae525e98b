// Package lesson is the service that shows a teacher how a class is getting on, and lets them run
// its rooms without a connection, as they do from a web page.
//
// Announcements, pauses and mutes are in package moderation.
package lesson

import (
	"warren/internal/app/levels"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/app/school"
)

// A Service runs lessons. It is safe for concurrent use.
type Service struct {
	school   *school.Service
	levels   *levels.Service
	presence *presence.Registry
	rooms    *room.Hub
}

// New returns the service.
func New(classes *school.Service, visibility *levels.Service, registry *presence.Registry, rooms *room.Hub) *Service {
	return &Service{school: classes, levels: visibility, presence: registry, rooms: rooms}
}
