package levels

import (
	"slices"

	"warren/internal/app/access"
	"warren/internal/app/shelf"
	"warren/internal/play/catalog"
)

// offeredTo returns a function that reports whether the actor may see a published level.
func (s *Service) offeredTo(actor access.Actor) func(shelf.Level) bool {
	isOpen := s.finder.Shelf().Opener()
	return func(level shelf.Level) bool {
		return isOpen(level) || access.MaySeeUnapproved(level.AuthorID, actor.ID, actor.ReachesPlayer(level.AuthorID))
	}
}

// listPublished returns the published levels that the actor may see. The open ones come first,
// so that they have the same numbers in everyone's list.
func (s *Service) listPublished(actor access.Actor) []catalog.Entry {
	var own []catalog.Entry
	open := make([]catalog.Entry, 0, len(s.finder.Shelf().Levels()))
	isOpen, offered := s.finder.Shelf().Opener(), s.offeredTo(actor)
	for level := range s.finder.AllPublished() {
		if isOpen(level) {
			open = append(open, level.Entry)
		} else if offered(level) {
			own = append(own, level.Entry)
		}
	}
	return append(open, own...)
}

// isPublished reports whether a game's level was a published one, and not a file with a name of that form.
func (s *Service) isPublished(name string) bool {
	return catalog.IsPublishedName(name) && !s.library.HasName(name)
}

// publishedName returns a name under which a version of a published level is on offer, and reports
// whether there is one. It prefers the name that the level had, which changes with its author's.
func (s *Service) publishedName(level catalog.Entry, offered func(shelf.Level) bool) (string, bool) {
	copies := slices.DeleteFunc(slices.Clone(s.finder.Shelf().WithHash(level.Hash)), func(l shelf.Level) bool { return !offered(l) })
	if len(copies) == 0 {
		return "", false
	}
	same := slices.IndexFunc(copies, func(l shelf.Level) bool { return l.Name == level.Name })
	return copies[max(same, 0)].Name, true
}

// IsWithdrawn reports whether a game's level, given by its name and hash, is a published one that the
// actor may no longer see. It has been rejected, changed or deleted since the game began.
func (s *Service) IsWithdrawn(actor access.Actor, level catalog.Entry) bool {
	if !s.isPublished(level.Name) {
		return false
	}
	_, offered := s.publishedName(level, s.offeredTo(actor))
	return !offered && len(s.library.NamesOf(level.Hash)) == 0
}

// isUnlisted reports whether a game's level is a published one that is not open under that name.
func (s *Service) isUnlisted(name, hash string, isOpen func(shelf.Level) bool) bool {
	if !s.isPublished(name) {
		return false
	}
	level, found := s.finder.Published(name)
	return !found || !isOpen(level) || (hash != "" && hash != level.Hash)
}

// AuthorOf returns the ID of the player who published a level that has just been found, and
// reports whether it is open to everyone. Any other level has no author, and counts as open.
func (s *Service) AuthorOf(level catalog.Entry) (authorID string, open bool) {
	published, _ := s.finder.Published(level.Name)
	return published.AuthorID, !s.isUnlisted(level.Name, level.Hash, s.finder.Shelf().Opener())
}
