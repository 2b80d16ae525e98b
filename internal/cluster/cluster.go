// Package cluster joins the rooms and the players of a server's nodes over NATS.
//
// All is request and reply. Each node answers on the subjects of its slot, so
// NATS itself says at once which slots have no node.
package cluster

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/nats-io/nats.go"
	"golang.org/x/time/rate"

	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/store"
	"warren/mazes"
)

// Options describe a node.
type Options struct {
	// URL is that of a NATS server, or several with commas between.
	URL string
	// HostSecret derives from the host key that all the nodes share.
	HostSecret []byte
	// Store is on PostgreSQL.
	Store   *store.Store
	Rooms   *room.Hub
	Visits  *presence.Registry
	Library *mazes.Library
	Log     *slog.Logger
}

// A Node is one server's tie to the others.
type Node struct {
	Options
	// server is a hash of the secret. It is in every subject, so that servers with different keys can use one NATS.
	server string
	slot   store.Lease
	conn   *nats.Conn
	// joined is closed once conn is set, since NATS may call back sooner.
	joined chan struct{}
	// ctx ends with Close.
	ctx    context.Context
	cancel context.CancelFunc
	levels *lru.Cache[string, mazes.Entry] // by hash

	mu       sync.Mutex          // guards the rest
	mirrors  map[string]*mirror  // of other nodes' rooms, by code
	visitors map[string]*visitor // other nodes' mirrors of this one's rooms, by ID
}

// Join shares the node's rooms and registry, which must not yet be in use. It
// does not wait for NATS, and finds it again whenever it is lost.
func Join(options Options) (*Node, error) {
	n := &Node{Options: options, joined: make(chan struct{}), mirrors: map[string]*mirror{}, visitors: map[string]*visitor{}}
	n.server = fmt.Sprintf("%.8x", sha256.Sum256(n.HostSecret))
	n.ctx, n.cancel = context.WithCancel(context.Background())
	n.levels, _ = lru.New[string, mazes.Entry](64) // fails only for a size below 1
	if err := n.takeSlot(); err != nil {
		n.cancel()
		return nil, err
	}
	n.Rooms.Share(n.Slot(), otherRooms{n})
	n.Visits.Share(otherVisits{n})

	defer close(n.joined)
	var err error
	if n.conn, err = nats.Connect(n.URL, n.connectOptions()...); err == nil {
		err = errors.Join(n.serveRooms(), n.serveVisits(), n.serveLevels())
	}
	if _, malformed := errors.AsType[*url.Error](err); malformed { // which would repeat any password
		err = errors.New("the address must be like nats://USER:PASSWORD@HOST:4222, with any @, /, #, % or comma in the password percent-encoded")
	}
	if err != nil {
		n.Close()
		return nil, fmt.Errorf("cannot use NATS: %w", err)
	}
	if n.conn.IsConnected() {
		_ = n.conn.FlushTimeout(answerTime) // so that the node is heard before it takes players; a failure is logged
	}
	return n, nil
}

func (n *Node) connectOptions() []nats.Option {
	complaints := rate.Sometimes{Interval: time.Minute}
	var missed atomic.Bool
	complain := func(_ *nats.Conn, err error) {
		missed.Store(true)
		if n.ctx.Err() == nil {
			complaints.Do(func() { n.Log.Warn("cannot reach NATS; this node's players and rooms go on alone", "cause", err) })
		}
	}
	connected := func(*nats.Conn) {
		<-n.joined
		n.Log.Info("connected to NATS", "slot", n.Slot())
		if missed.Load() { // a ban, here or there
			go n.Visits.Send(n.ctx, presence.Order{Kind: presence.Reload})
		}
	}
	return []nats.Option{
		nats.Name(fmt.Sprint("warren slot ", n.Slot())),
		nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(), nats.ReconnectWait(500 * time.Millisecond),
		// With no buffer, a request fails at once while NATS is away, and is never obeyed late.
		nats.ReconnectBufSize(-1),
		nats.PingInterval(2 * time.Second), nats.MaxPingsOutstanding(2),
		nats.ConnectHandler(connected), nats.ReconnectHandler(connected),
		nats.DisconnectErrHandler(complain), nats.ReconnectErrHandler(complain),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { n.Log.Error("NATS reports a fault", "cause", err) }),
	}
}

// Slot is the node's number.
func (n *Node) Slot() int { return n.slot.Slot }

// farewellTime lets a room that has just closed tick, and its visitors hear of it.
const farewellTime = 300 * time.Millisecond

// Close leaves the others.
func (n *Node) Close() {
	n.mu.Lock()
	visited := len(n.visitors) > 0
	n.mu.Unlock()
	if visited {
		time.Sleep(farewellTime)
	}
	n.cancel()
	n.conn.Close()
	_ = n.Store.Release(n.ctx, n.slot) // or else it lapses
}
