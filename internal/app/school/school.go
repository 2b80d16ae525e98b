// Package school is the service for classes, assignments and marks.
//
// A teacher makes a class, fills it from a roster or lets students enrol with a
// code, and assigns levels to it. Marks are not stored: they are worked out from
// the students' stored games each time that someone asks.
package school

import (
	"log/slog"
	"os"

	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/play/catalog"
	"warren/internal/store"
)

// Options are what a [Service] is built from.
type Options struct {
	Store    *store.Store
	Library  *catalog.Library
	Accounts *account.Service
	Presence *presence.Registry
	// Folder is the path of the classes folder, which holds rosters, slips and
	// exported marks. It is made when it is first needed.
	Folder string
	Log    *slog.Logger
}

// A Service looks after all of a server's classes. It is safe for concurrent use.
type Service struct {
	store    *store.Store
	library  *catalog.Library
	accounts *account.Service
	presence *presence.Registry
	folder   string
	log      *slog.Logger
}

// New returns the service.
func New(o Options) *Service {
	return &Service{store: o.Store, library: o.Library, accounts: o.Accounts, presence: o.Presence, folder: o.Folder, log: o.Log}
}

// openFolder opens the classes folder. No path or link can lead out of the result.
func (s *Service) openFolder() (*os.Root, error) {
	if err := os.MkdirAll(s.folder, 0o700); err != nil {
		return nil, err
	}
	return os.OpenRoot(s.folder)
}
