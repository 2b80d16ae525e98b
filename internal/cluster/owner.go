package cluster

import (
	"errors"
	"sync"
	"time"

	"warren/internal/app/room"
)

// A mirror keeps asking its room for news, and is answered within newsWait even
// if there is none. So each end knows that the other is gone after lease.
const (
	newsWait = time.Second
	lease    = 5 * time.Second
)

var (
	newsCall = call[newsQuestion, news]("room.news")
	// moveCall is doCall for what needs no level sent either way.
	doCall   = call[wireCommand, wireReply]("room.do")
	moveCall = call[wireCommand, wireReply]("room.move")
	listCall = call[struct{}, []room.Listing]("room.list")
	keptCall = call[string, string]("room.kept")
)

type newsQuestion struct {
	Code, Visitor string
	// Seq and Event are the newest that the asker has. Seq is 0 the first time.
	Seq, Event uint64
}

type news struct {
	// Unknown is set where there is no such room, or the visitor's lease has run out.
	Unknown  bool
	Snapshot *wireSnapshot
}

// A visitor is another node's mirror, as the room's own node knows it.
type visitor struct {
	room    room.Link
	changed chan struct{}
	lease   *time.Timer

	mu    sync.Mutex
	holds map[int]room.Hold // by seat; nil once the lease has run out
}

func (n *Node) serveRooms() error {
	return errors.Join(
		newsCall.serve(n, n.tellNews),
		doCall.serve(n, n.obey),
		moveCall.serveInTurn(n, n.obey),
		listCall.serve(n, func(struct{}) []room.Listing { return n.Rooms.LocalList() }),
		keptCall.serve(n, n.Rooms.LocalKept),
	)
}

func (n *Node) admit(code, id string) {
	link, err := n.Rooms.Local(code)
	if err != nil {
		return
	}
	v := &visitor{room: link, changed: make(chan struct{}, 1), holds: map[int]room.Hold{}}
	stop := link.Listen(func() {
		select {
		case v.changed <- struct{}{}:
		default:
		}
	})
	n.mu.Lock()
	defer n.mu.Unlock()
	n.visitors[id] = v
	v.lease = time.AfterFunc(lease, func() {
		n.mu.Lock()
		delete(n.visitors, id)
		n.mu.Unlock()
		stop()
		v.dropAll()
	})
}

func (n *Node) visitor(id string) *visitor {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.visitors[id]
}

func (n *Node) tellNews(q newsQuestion) news {
	if q.Seq == 0 {
		n.admit(q.Code, q.Visitor)
	}
	v := n.visitor(q.Visitor)
	if v == nil {
		return news{Unknown: true}
	}
	v.lease.Reset(lease)
	for patience := time.After(newsWait); v.room.Snapshot(false).Seq == q.Seq; {
		select {
		case <-v.changed:
		case <-patience:
			return news{}
		case <-n.ctx.Done():
			return news{}
		}
	}
	return news{Snapshot: sendSnapshot(v.room, q.Event)}
}

func (n *Node) obey(c wireCommand) wireReply {
	var err error
	c.Command.Course.Entry, err = n.level(c.Course)
	v := n.visitor(c.Visitor)
	if v == nil || err != nil {
		return sendReply(room.Reply{Refusal: room.ErrOutOfReach})
	}
	return sendReply(v.do(c.Command))
}

// do notes which seats are held from the visitor's node.
func (v *visitor) do(c room.Command) room.Reply {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.holds == nil {
		return room.Reply{Refusal: room.ErrOutOfReach}
	}
	reply := v.room.Do(c)
	if reply.Own != nil {
		v.holds[reply.Own.Hold.Seat] = reply.Own.Hold
	} else if (c.Verb == room.Leave || c.Verb == room.Drop) && v.holds[c.Hold.Seat] == c.Hold {
		delete(v.holds, c.Hold.Seat)
	}
	return reply
}

// dropAll has the seats kept, as after any lost connection. The room refuses
// that for a seat that has since been taken back.
func (v *visitor) dropAll() {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, hold := range v.holds {
		v.room.Do(room.Command{Verb: room.Drop, Hold: hold})
	}
	v.holds = nil
}
