// Package finder turns a level's name into the level, for the other services. It knows
// nothing about who may see a level, which package levels decides.
//
// Finding a level that has a file costs nothing. Generating and solving one can take
// tens of milliseconds, so that goes through queues.
package finder

import (
	"context"
	"errors"
	"runtime"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"warren/games"
	"warren/internal/app/shelf"
	"warren/internal/fair"
	"warren/internal/play/catalog"
	"warren/internal/text/safe"
)

// The cost of a generated level is its number of cells.
const (
	largestLevel = games.MaxSide * games.MaxSide
	// Levels above this size have a queue of their own, so that those of the usual size
	// never wait behind them.
	largeLevel = 50 * 50
)

// perConnection allows one of the largest levels each second, or about a hundred of the usual size.
var perConnection = fair.Rate{PerSecond: largestLevel, Burst: 2 * largestLevel}

// maxSummaries is enough for 50 assignments in a class of 1,000 with levels of their own.
const maxSummaries = 50_000

// A Finder finds the levels of one library and one shelf. It is safe for concurrent use.
type Finder struct {
	library *catalog.Library
	shelf   *shelf.Shelf
	// secret turns opaque names into seeds, and rooms says which of them are still sealed.
	secret []byte
	rooms  Rooms

	small, large, free *fair.Queue
	summaries          *lru.Cache[string, Summary] // by a generated level's name
}

// New returns a finder. The secret must be the same on every node and after every restart.
func New(library *catalog.Library, published *shelf.Shelf, secret []byte, rooms Rooms) *Finder {
	summaries, _ := lru.New[string, Summary](maxSummaries) // fails only for a size below 1
	return &Finder{
		library: library, shelf: published, secret: secret, rooms: rooms, summaries: summaries,
		small: fair.NewQueue(fair.QueueOptions{
			Workers: runtime.GOMAXPROCS(0), MaxWaiting: 2000,
			PerConnection: perConnection, Total: fair.Rate{PerSecond: 5 * largestLevel, Burst: 50 * largestLevel},
		}),
		large: fair.NewQueue(fair.QueueOptions{
			Workers: 1, MaxWaiting: 100,
			PerConnection: perConnection, Total: fair.Rate{PerSecond: 2 * largestLevel, Burst: 50 * largestLevel},
		}),
		free: fair.NewQueue(fair.QueueOptions{Workers: runtime.GOMAXPROCS(0), MaxWaiting: 2000}),
	}
}

// A Request asks for a level.
type Request struct {
	Name string
	// Kind limits the request to one game, unless it is empty.
	Kind games.Kind
	// Visible reports whether a level's file may be found. If it is nil, all may.
	Visible func(name string) bool
	// Offered reports whether a published level may be found. If it is nil, those that are open to everyone may.
	Offered func(shelf.Level) bool
	// Free sends the request to a queue that has no rates. It is for the levels that a
	// teacher has chosen, because students cannot ask for more and more of those.
	Free bool
}

// Find returns the level that a request names. It accepts whatever [catalog.Library.Find]
// does, opaque names, and the full names of published levels.
func (f *Finder) Find(ctx context.Context, r Request) (catalog.Entry, error) {
	if err := f.CheckUnsealed(r.Name); err != nil {
		return catalog.Entry{}, err
	}
	if recipe, token, isOpaque := f.parseOpaque(r.Name); isOpaque {
		return f.findOpaque(ctx, r, recipe, token)
	}
	if entry, found, err := f.findPublished(r); found {
		return entry, err
	}
	found, err := f.library.LookUp(r.Name, r.Kind, r.Visible)
	if err != nil {
		return catalog.Entry{}, err
	}
	return f.load(ctx, found, r.Free)
}

func (f *Finder) load(ctx context.Context, found catalog.Found, free bool) (entry catalog.Entry, err error) {
	cells := found.CellsToGenerate()
	if cells == 0 {
		return found.Load()
	}
	queue := f.small
	if free {
		queue = f.free
	} else if cells > largeLevel {
		queue = f.large
	}
	err = queue.DoCosting(ctx, func() (cost int, err error) {
		// Another connection may have had the same level generated while this one waited.
		cost = found.CellsToGenerate()
		if entry, err = found.Load(); err != nil {
			return 0, err
		}
		return cost, nil
	})
	return entry, err
}

// IsNoSuchLevel reports whether an error means that a name gives no level, and not that
// the server was too busy or the client has gone.
func IsNoSuchLevel(err error) bool {
	_, refused := safe.As(err)
	return refused && !errors.Is(err, fair.ErrBusy)
}

// A Summary is what marking and privacy need to know about a level.
type Summary struct {
	// Name is the standard spelling of the level's name.
	Name     string
	Hash     string
	Shortest int
}

// Summary describes the level that has a name, which must not ask for a random one. It
// generates each level only once, so it is cheap to call again.
func (f *Finder) Summary(ctx context.Context, name string) (Summary, error) {
	if summary, known := f.summaries.Get(name); known {
		return summary, nil
	}
	entry, err := f.Find(ctx, Request{Name: name, Free: true})
	summary := Summary{Name: entry.Name, Hash: entry.Hash, Shortest: entry.Shortest}
	// A name with a seed always gives the same level. A file can be edited, and "daily" changes.
	if err == nil && strings.Contains(name, ":") && len(f.library.NamesOf(entry.Hash)) == 0 {
		f.summaries.Add(name, summary)
	}
	return summary, err
}

// Library returns the library that the levels come from.
func (f *Finder) Library() *catalog.Library { return f.library }
