package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"sync"
	"time"

	"github.com/klauspost/compress/s2"
	"github.com/nats-io/nats.go"

	"warren/internal/app/room"
)

// answerTime is how long a node that has gone silent can hold up a player.
const answerTime = 2 * time.Second

// A call is the name of a question that one node asks another, with its types.
// Both travel as compressed JSON, which keeps a full node's list of players
// under NATS's limit on a message.
type call[Question, Answer any] string

func (c call[Question, Answer]) subject(n *Node, slot int) string {
	return "warren.v1." + n.server + "." + strconv.Itoa(slot) + "." + string(c)
}

func (c call[Question, Answer]) ask(ctx context.Context, n *Node, slot int, within time.Duration, q Question) (Answer, error) {
	return c.request(ctx, n, slot, within, pack(q))
}

func (c call[Question, Answer]) request(ctx context.Context, n *Node, slot int, within time.Duration, question []byte) (a Answer, err error) {
	ctx, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	reply, err := n.conn.RequestWithContext(ctx, c.subject(n, slot), question)
	if errors.Is(err, nats.ErrMaxPayload) {
		n.tooLarge(string(c))
	}
	if err != nil {
		return a, err
	}
	return unpack[Answer](reply.Data)
}

// askAll gives the answers of those other nodes that give one.
func (c call[Question, Answer]) askAll(ctx context.Context, n *Node, within time.Duration, q Question) []Answer {
	var (
		asking  sync.WaitGroup
		mu      sync.Mutex
		answers []Answer
	)
	question := pack(q)
	for slot := range room.Slots {
		if slot == n.Slot() {
			continue
		}
		asking.Go(func() {
			if a, err := c.request(ctx, n, slot, within, question); err == nil {
				mu.Lock()
				defer mu.Unlock()
				answers = append(answers, a)
			}
		})
	}
	asking.Wait()
	return answers
}

// serve answers each question on a goroutine of its own.
func (c call[Question, Answer]) serve(n *Node, answer func(Question) Answer) error {
	_, err := n.conn.Subscribe(c.subject(n, n.Slot()), func(m *nats.Msg) { go c.respond(n, m, answer) })
	return err
}

// serveInTurn is quicker, for an answer that never takes long.
func (c call[Question, Answer]) serveInTurn(n *Node, answer func(Question) Answer) error {
	_, err := n.conn.Subscribe(c.subject(n, n.Slot()), func(m *nats.Msg) { c.respond(n, m, answer) })
	return err
}

func (c call[Question, Answer]) respond(n *Node, m *nats.Msg, answer func(Question) Answer) {
	defer func() {
		if fault := recover(); fault != nil { // as in a session, a panic costs only the one who asked
			n.Log.Error("answering another node panicked", "call", string(c), "panic", fault)
		}
	}()
	q, err := unpack[Question](m.Data)
	if err != nil {
		n.Log.Error("cannot read another node's message", "call", string(c), "cause", err)
		return
	}
	if errors.Is(m.Respond(pack(answer(q))), nats.ErrMaxPayload) { // the asker's time runs out on any failure
		n.tooLarge(string(c))
	}
}

func (n *Node) tooLarge(call string) {
	n.Log.Error("a message is too large for NATS: raise its max_payload", "call", call, "limit", n.conn.MaxPayload())
}

func pack[Message any](m Message) []byte {
	text, err := json.Marshal(m)
	if err != nil {
		panic(err) // messages are made of numbers and strings
	}
	return s2.Encode(nil, text)
}

func unpack[Message any](data []byte) (m Message, err error) {
	text, err := s2.Decode(nil, data)
	if err == nil {
		err = json.Unmarshal(text, &m)
	}
	return m, err
}
