// Package school is the service for classes, assignments and marks.
//
// A teacher makes a class, fills it from a roster or lets students enrol with a
// code, and assigns levels to it. Marks are not stored, apart from a teacher's overrides:
// they are worked out from each student's games, or graded hand-ins, when someone asks.
package school

import (
	"log/slog"

	lru "github.com/hashicorp/golang-lru/v2"

	"warren/internal/app/account"
	"warren/internal/app/finder"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/app/teachers"
	"warren/internal/fair"
	"warren/internal/store"
)

// Options are what a [Service] is built from.
type Options struct {
	Store    *store.Store
	Finder   *finder.Finder
	Accounts *account.Service
	Presence *presence.Registry
	Teachers *teachers.List
	Rooms    *room.Hub
	// Addresses are printed on slips.
	Addresses Addresses
	// Folder is the path of the classes folder, which holds rosters, slips and
	// exported marks. It is made when it is first needed.
	Folder string
	Log    *slog.Logger
}

// A Service looks after all of a server's classes. It is safe for concurrent use.
type Service struct {
	store     *store.Store
	finder    *finder.Finder
	accounts  *account.Service
	presence  *presence.Registry
	teachers  *teachers.List
	rooms     *room.Hub
	addresses Addresses
	folder    string
	log       *slog.Logger

	// marking is the queue for working out marks and heat maps.
	marking *fair.Queue
	// longWork holds the work of students who have very many games for a named assignment.
	longWork *lru.Cache[workVersion, work]
	// ownMarks limits how many of their own marks each student asks for, and enrolments how
	// fast each class grows.
	ownMarks, enrolments fair.Limiters
	programs             programLimits
	// levelSets holds the levels of program assignments, by their terms.
	levelSets *lru.Cache[string, []parLevel]
}

// New returns the service.
func New(o Options) *Service {
	longWork, _ := lru.New[workVersion, work](maxLongWork) // fails only for a size below 1
	levelSets, _ := lru.New[string, []parLevel](maxLevelSets)
	return &Service{
		store: o.Store, finder: o.Finder, accounts: o.Accounts, presence: o.Presence, folder: o.Folder, log: o.Log,
		rooms: o.Rooms, teachers: o.Teachers, addresses: o.Addresses,
		longWork: longWork, levelSets: levelSets, programs: newProgramLimits(),
		marking:  fair.NewQueue(fair.QueueOptions{Workers: 2, MaxWaiting: 4096}),
		ownMarks: fair.NewLimiters(fair.Rate{PerSecond: 100, Burst: 1000}), enrolments: fair.NewLimiters(classRate),
	}
}
