// Package shelf keeps each node's copy of the levels that players have published, so that
// listing or finding one needs no query. The database holds the originals, and package
// publishing has the rules for changing them.
package shelf

import (
	"context"
	"errors"
	"iter"
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"warren/internal/fair"
	"warren/internal/play/catalog"
	"warren/internal/store"
)

// A Level is the current version of a published level.
type Level struct {
	store.PublishedID
	// Entry has the full name. Its Level is nil if the stored form cannot be read.
	catalog.Entry
	Author  string
	Review  store.Review
	Size    int
	Updated time.Time

	nameKey string // the catalog.NameKey of the full name
	hasName bool   // false if another level has claimed that name
}

// OtherNodes reaches the shelves of a server's other nodes.
type OtherNodes interface {
	// RefreshPublished has them call [Shelf.Refresh].
	RefreshPublished()
}

// Teachers says whether the server has any teacher.
type Teachers interface{ IsEmpty() bool }

// Options are what a [Shelf] is built from.
type Options struct {
	Store    *store.Store
	Games    catalog.Games
	Teachers Teachers
	// OtherNodes is nil on a server that has only one node.
	OtherNodes OtherNodes
	Log        *slog.Logger
}

// A Shelf holds the published levels. It is safe for concurrent use.
type Shelf struct {
	options Options
	// Each refresh replaces the contents whole, so readers need no lock.
	contents atomic.Pointer[contents]

	refreshing sync.Mutex // guards failing, and is held throughout a refresh
	failing    bool
}

type contents struct {
	levels []Level
	byName map[string]Level // by catalog.NameKey
	byHash map[string][]Level
}

// Open reads the published levels. If it cannot, it logs why, and the shelf is empty until a refresh succeeds.
func Open(options Options) *Shelf {
	s := &Shelf{options: options}
	s.contents.Store(&contents{})
	s.Refresh()
	return s
}

// Levels lists the levels in the order of their names. The caller must not change the slice.
func (s *Shelf) Levels() []Level { return s.contents.Load().levels }

// Playable yields the levels that can be read and that answer to their names, in the order of
// [Shelf.Levels]. A file in the library takes a name from a published level.
func (s *Shelf) Playable(library *catalog.Library) iter.Seq[Level] {
	return func(yield func(Level) bool) {
		for _, level := range s.Levels() {
			if level.hasName && level.Level != nil && !library.HasKey(level.nameKey) && !yield(level) {
				return
			}
		}
	}
}

// Find returns the level that has a full name, in any letter case.
func (s *Shelf) Find(name string) (Level, bool) {
	level, found := s.contents.Load().byName[catalog.NameKey(name)]
	return level, found
}

// WithHash lists the levels that have a hash. The caller must not change the slice.
func (s *Shelf) WithHash(hash string) []Level { return s.contents.Load().byHash[hash] }

// Opener returns a function that reports whether a level is open to everyone: it is approved, or it
// is waiting on a server that has no teacher. That function reads the teachers file at most once.
func (s *Shelf) Opener() func(Level) bool {
	noTeacher := sync.OnceValue(s.options.Teachers.IsEmpty)
	return func(l Level) bool { return l.Review == store.Approved || (l.Review == store.Waiting && noTeacher()) }
}

// Changed refreshes the shelves of all the nodes, after a change in the database. Pass any
// new level, so that this node need not solve it again.
func (s *Shelf) Changed(solved ...catalog.Entry) {
	s.Refresh(solved...)
	if s.options.OtherNodes != nil {
		s.options.OtherNodes.RefreshPublished()
	}
}

// refreshInterval is the longest that a node goes without a change whose message it has missed.
const refreshInterval = 10 * time.Second

// KeepFresh refreshes the shelf at intervals until ctx ends.
func (s *Shelf) KeepFresh(ctx context.Context) {
	for ticks := time.Tick(refreshInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			s.Refresh()
		}
	}
}

// Refresh brings this node's shelf up to date. If it cannot, the levels stay as they were.
func (s *Shelf) Refresh(solved ...catalog.Entry) {
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
	// The work is for everyone, so it is not dropped if the client that caused it has gone.
	next, err := s.read(fair.WithConnection(context.Background(), fair.NewConnection()), solved)
	if err == nil {
		s.contents.Store(next)
	} else if !s.failing {
		s.options.Log.Warn("cannot read the published levels", "cause", err)
	}
	s.failing = err != nil
}

func (s *Shelf) read(ctx context.Context, solved []catalog.Entry) (*contents, error) {
	rows, err := s.options.Store.PublishedLevels(ctx)
	if err != nil {
		return nil, err
	}
	known := map[string]catalog.Entry{} // by hash
	for _, level := range s.Levels() {
		known[level.Hash] = level.Entry
	}
	for _, entry := range solved {
		known[entry.Hash] = entry
	}
	if err := s.loadMissing(ctx, rows, known); err != nil {
		return nil, err
	}
	next := &contents{byName: map[string]Level{}, byHash: map[string][]Level{}}
	for _, row := range rows {
		entry, isKnown := known[row.Hash]
		if !isKnown {
			continue // it has just changed, and another refresh will follow
		}
		entry.Name = row.Folder + row.Name
		next.add(Level{PublishedID: row.PublishedID, Entry: entry, Author: row.Author, Review: row.Review, Size: row.Size, Updated: row.Updated})
	}
	slices.SortFunc(next.levels, func(a, b Level) int { return catalog.CompareNames(a.Name, b.Name) })
	return next, nil
}

// loadMissing adds the levels that known lacks. It solves them on every core, because at
// start-up that is all of them.
func (s *Shelf) loadMissing(ctx context.Context, rows []store.PublishedLevel, known map[string]catalog.Entry) error {
	missing := slices.DeleteFunc(slices.Clone(rows), func(row store.PublishedLevel) bool { return known[row.Hash].Hash != "" })
	loaded := make([]catalog.Entry, len(missing))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, row := range missing {
		group.Go(func() (err error) {
			if loaded[i], err = s.load(ctx, row); errors.Is(err, store.ErrNotFound) {
				return nil
			}
			return err
		})
	}
	err := group.Wait()
	for _, entry := range loaded {
		known[entry.Hash] = entry
	}
	return err
}

func (s *Shelf) load(ctx context.Context, row store.PublishedLevel) (catalog.Entry, error) {
	form, err := s.options.Store.PublishedForm(ctx, row.PublishedID, row.Hash)
	if err != nil {
		return catalog.Entry{}, err
	}
	entry, err := s.options.Games.Restore("", form)
	if err != nil {
		s.options.Log.Warn("a published level cannot be played", "name", row.Folder+row.Name, "cause", err)
	}
	entry.Hash = row.Hash
	return entry, nil
}

// add gives a name to the first level that claims it. Two can claim one if a player is
// renamed to the old name of another, whose assigned level has kept that name.
func (c *contents) add(level Level) {
	level.nameKey = catalog.NameKey(level.Name)
	_, taken := c.byName[level.nameKey]
	level.hasName = !taken
	c.levels = append(c.levels, level)
	if level.hasName {
		c.byName[level.nameKey] = level
		c.byHash[level.Hash] = append(c.byHash[level.Hash], level)
	}
}
