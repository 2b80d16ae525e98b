package finder

import (
	"iter"

	"warren/internal/app/shelf"
	"warren/internal/play/catalog"
	"warren/internal/text/safe"
)

// Shelf returns the shelf that the published levels come from.
func (f *Finder) Shelf() *shelf.Shelf { return f.shelf }

// Published returns the published level that has a full name, unless a file has that name too.
func (f *Finder) Published(name string) (shelf.Level, bool) {
	level, found := f.shelf.Find(name)
	return level, found && level.Level != nil && !f.library.HasName(level.Name)
}

// AllPublished yields the levels that [Finder.Published] finds.
func (f *Finder) AllPublished() iter.Seq[shelf.Level] { return f.shelf.Playable(f.library) }

// findPublished reports false if the request is not for a published level that it may find.
func (f *Finder) findPublished(r Request) (entry catalog.Entry, found bool, err error) {
	offered := r.Offered
	if offered == nil {
		offered = f.shelf.Opener()
	}
	level, found := f.Published(r.Name)
	switch {
	case !found || !offered(level):
		return catalog.Entry{}, false, nil
	case r.Kind != "" && level.Level.Kind() != r.Kind:
		return catalog.Entry{}, true, safe.Errorf("%s is a %s, not a %s.", level.Name, level.Level.Kind(), r.Kind)
	}
	return level.Entry, true, nil
}
