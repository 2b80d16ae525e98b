package sshserver

import (
	"bytes"
	"io"
	"net"
	"slices"
	"sync"
	"time"

	"warren/internal/transport/gate"
)

const (
	reserveSize = 32
	// versionWait is how long a client in the reserve has to start its version line.
	versionWait = 2 * time.Second
	// refusalTime is how long a refused client has to get far enough to be told why.
	refusalTime = 3 * time.Second
)

// A reserve holds a few connections that are over a limit, so that a teacher can reach a
// full server. Nothing shows who is a teacher until the client has logged in, so anyone
// may enter. Only a teacher may stay, and the oldest connection that has not logged in
// gives way to a new one.
type reserve struct {
	gate *gate.Gate
	size int

	mu       sync.Mutex     // guards the fields below, and the state of every reservation
	unproved []*reservation // oldest first
	teachers int
}

// A reservation is one connection's place in the reserve.
type reservation struct {
	reserve *reserve
	conn    net.Conn
	over    limit

	state reservationState
	// release frees what the connection holds as a teacher or as a refused client. It may be nil.
	release func()
}

type reservationState uint8

const (
	unproved reservationState = iota // it has not logged in
	proved                           // it has logged in as a teacher
	refused                          // it has lost its place, and may be waiting to be told why
)

// enter gives a connection a place. It returns nil if teachers have them all.
func (r *reserve) enter(conn net.Conn, over limit) *reservation {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.teachers >= r.size {
		return nil
	}
	if r.teachers+len(r.unproved) >= r.size {
		r.unproved[0].refuse()
	}
	place := &reservation{reserve: r, conn: conn, over: over}
	r.unproved = append(r.unproved, place)
	return place
}

// settle takes an unproved connection off the reserve's list. The caller holds reserve.mu.
func (p *reservation) settle(state reservationState) {
	p.state = state
	p.reserve.unproved = slices.DeleteFunc(p.reserve.unproved, func(each *reservation) bool { return each == p })
}

// refuse takes an unproved connection's place away, and leaves it open for refusalTime.
// The caller holds reserve.mu.
func (p *reservation) refuse() {
	p.settle(refused)
	p.reserve.gate.RefusedConnection(p.over.name)
	done, ok := p.reserve.gate.Linger()
	if !ok {
		_ = p.conn.Close()
		return
	}
	timer := time.AfterFunc(refusalTime, func() { _ = p.conn.Close() })
	p.release = func() {
		timer.Stop()
		done()
	}
}

// awaitVersion waits for the start of the client's version line, and returns a reader of
// all that the client sends. If the client is not speaking SSH, or has lost its place, it is
// sent the refusal that needs no key exchange, and the result is nil.
func (p *reservation) awaitVersion() io.Reader {
	const prefix = "SSH-"
	start := make([]byte, len(prefix))
	_ = p.conn.SetReadDeadline(time.Now().Add(versionWait))
	_, err := io.ReadFull(p.conn, start)
	_ = p.conn.SetReadDeadline(time.Time{})

	p.reserve.mu.Lock()
	if p.state == unproved && (err != nil || string(start) != prefix) {
		p.refuse()
	}
	state := p.state
	p.reserve.mu.Unlock()
	if state == refused {
		gate.Dismiss(p.conn, p.over.refusal())
		return nil
	}
	return io.MultiReader(bytes.NewReader(start), p.conn)
}

// loggedIn lets a teacher keep the place, and refuses anyone else. It reports whether the
// client may stay.
func (p *reservation) loggedIn(asTeacher bool) bool {
	r := p.reserve
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case p.state != unproved:
	case !asTeacher:
		p.refuse()
	default:
		p.settle(proved)
		r.teachers++
		closed := func() {}
		if p.over == connectionLimit { // otherwise the gate has counted it already
			closed = r.gate.Opened(transport)
		}
		p.release = func() {
			r.teachers--
			closed()
		}
	}
	return p.state == proved
}

// leave frees whatever a closed connection held. One that never logged in counts as
// refused. Later calls do nothing.
func (p *reservation) leave() {
	p.reserve.mu.Lock()
	defer p.reserve.mu.Unlock()
	if p.state == unproved {
		p.settle(refused)
		p.reserve.gate.RefusedConnection(p.over.name)
	}
	if p.release != nil {
		p.release()
		p.release = nil
	}
}
