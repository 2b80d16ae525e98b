package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"warren/internal/app/room"
)

// retryEvery spaces out the questions to a node that is not there.
const retryEvery = 200 * time.Millisecond

// otherRooms are [room.Others].
type otherRooms struct{ *Node }

func (o otherRooms) List() []room.Listing {
	return slices.Concat(listCall.askAll(o.ctx, o.Node, answerTime, struct{}{})...)
}

// Kept is asked for each main menu, so it waits less than other calls.
func (o otherRooms) Kept(playerID string) string {
	return cmp.Or(keptCall.askAll(o.ctx, o.Node, answerTime/4, playerID)...)
}

func (o otherRooms) Find(code string) (room.Link, error) {
	o.mu.Lock()
	m := o.mirrors[code]
	if m == nil {
		m = &mirror{node: o.Node, code: code, id: rand.Text(), ready: make(chan struct{})}
		m.ctx, m.end = context.WithCancel(o.ctx)
		o.mirrors[code] = m
		go m.run()
	}
	m.found = time.Now()
	o.mu.Unlock()
	if <-m.ready; m.refusal != nil {
		return nil, m.refusal
	}
	return m, nil
}

// A mirror is a [room.Link] to another node's room. All the seats here share
// it, so a snapshot crosses once for each node.
type mirror struct {
	room.Audience
	node     *Node
	code, id string
	found    time.Time // when it was last asked for; guarded by the node's lock

	// ctx ends once the mirror is out of use.
	ctx context.Context
	end context.CancelFunc

	ready   chan struct{} // closed once there is a snapshot or a refusal
	refusal error

	played, watched atomic.Pointer[room.Snapshot]
}

func (m *mirror) Snapshot(watcher bool) *room.Snapshot {
	if watcher {
		return m.watched.Load()
	}
	return m.played.Load()
}

// Do tries again only to give up a seat, since a move that was played would be played twice.
func (m *mirror) Do(c room.Command) room.Reply {
	if c.Verb != room.Leave && c.Verb != room.Drop {
		return m.send(c, lease)
	}
	reply := m.send(c, answerTime/4)
	if reply.Refusal == room.ErrOutOfReach {
		go m.insist(c)
	}
	return reply
}

// insist can stop with the mirror, since the room's node then drops all its seats.
func (m *mirror) insist(c room.Command) {
	for m.ctx.Err() == nil && m.send(c, answerTime).Refusal == room.ErrOutOfReach {
		time.Sleep(retryEvery)
	}
}

func (m *mirror) send(c room.Command, within time.Duration) room.Reply {
	cutOff := room.Reply{Refusal: room.ErrOutOfReach}
	if m.played.Load().OutOfReach {
		return cutOff
	}
	via := doCall
	if c.Action.IsMove() {
		via = moveCall
	}
	w, err := via.ask(m.ctx, m.node, room.SlotOf(m.code), within, wireCommand{c, sendLevel(c.Course.Entry), m.id})
	if err != nil {
		return cutOff
	}
	reply, err := m.node.reply(w)
	if err != nil {
		m.node.Log.Error("cannot read another node's level", "cause", err)
		return cutOff
	}
	return reply
}

func (m *mirror) run() {
	defer m.end()
	switch known, err := m.fetch(); {
	case errors.Is(err, nats.ErrNoResponders) && !slices.Contains(m.node.leased(), room.SlotOf(m.code)), err == nil && !known:
		m.refusal = room.ErrNoRoom
	case err != nil:
		m.refusal = room.ErrOutOfReach
	}
	if m.refusal != nil {
		m.retire(true)
	}
	if close(m.ready); m.refusal == nil {
		m.follow()
	}
}

func (m *mirror) follow() {
	for heard := time.Now(); !m.retire(m.played.Load().Closed); {
		switch known, err := m.fetch(); {
		case known:
			heard = time.Now()
		case err == nil, time.Since(heard) > lease, m.node.ctx.Err() != nil:
			m.retire(true)
			last := *m.played.Load()
			last.Closed, last.OutOfReach = true, true
			m.show(&last, &last)
		default:
			time.Sleep(retryEvery)
		}
	}
}

// retire takes the mirror out of use if it has ended or nobody needs it, and reports whether so.
func (m *mirror) retire(ended bool) bool {
	n := m.node
	n.mu.Lock()
	defer n.mu.Unlock()
	ended = ended || (m.Size() == 0 && time.Since(m.found) > lease)
	if ended && n.mirrors[m.code] == m {
		delete(n.mirrors, m.code)
	}
	return ended
}

// fetch waits for news, and reports whether the room's node knows this mirror.
func (m *mirror) fetch() (known bool, err error) {
	q := newsQuestion{Code: m.code, Visitor: m.id}
	var events []room.Event
	if last := m.played.Load(); last != nil {
		if q.Seq, events = last.Seq, last.Events; len(events) > 0 {
			q.Event = events[len(events)-1].Seq
		}
	}
	answer, err := newsCall.ask(m.node.ctx, m.node, room.SlotOf(m.code), newsWait+answerTime, q)
	if err == nil && answer.Snapshot != nil {
		m.show(answer.Snapshot.after(events))
	}
	return err == nil && !answer.Unknown, err
}

func (m *mirror) show(played, watched *room.Snapshot) {
	m.watched.Store(watched)
	m.Announce(m.played.Swap(played), played)
}
