package play

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"warren/internal/fair"
	"warren/internal/transport/term"
)

// pausedPages returns pages whose sessions read no input, and the number of those that are running.
func pausedPages(t *testing.T, maxTabs int) (*Pages, *atomic.Int32) {
	running := new(atomic.Int32)
	return New(t.Context(), Options{MaxTabs: maxTabs, Handler: func(ctx context.Context, conn *term.Conn, _ term.Client) int {
		running.Add(1)
		defer running.Add(-1)
		for ctx.Err() == nil {
			_, _ = conn.Next(ctx, term.Prompt{Hold: true})
		}
		return 0
	}}), running
}

// visit attaches a socket and detaches it. It returns the tab's ID, which differs from id if the tab is fresh.
func visit(p *Pages, id string) string {
	socket := new(websocket.Conn) // never read or written
	tab, fresh, _ := p.attach(hello{Tab: id}, socket, fair.NewConnection())
	p.detach(tab, socket)
	if fresh {
		go p.run(tab, term.Client{})
	}
	return tab.id
}

func TestAPausedTabExpiresUnlessItComesBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, running := pausedPages(t, 10)
		id := visit(p, "")
		for range 2 {
			time.Sleep(closedTabTimeout - time.Second)
			if visit(p, id) != id {
				t.Fatal("the tab expired early")
			}
		}
		time.Sleep(closedTabTimeout)
		synctest.Wait()
		if running.Load() != 0 || visit(p, id) == id {
			t.Error("the tab has not expired")
		}
	})
}

func TestATabThatComesBackAsItExpiresGetsARunningSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := pausedPages(t, 10)
		id := visit(p, "")
		for range 20 {
			time.Sleep(closedTabTimeout)
			id = visit(p, id)
			synctest.Wait()
			p.mu.Lock()
			tab := p.tabs[id]
			p.mu.Unlock()
			if tab == nil || tab.ctx.Err() != nil {
				t.Fatal("the socket attached to a session that was ending")
			}
		}
	})
}

func TestTheOldestClosedTabGivesWayAtEitherLimit(t *testing.T) {
	for maxTabs, kept := range map[int]int{3: 3, 20_000: maxClosedTabs} {
		synctest.Test(t, func(t *testing.T) {
			p, running := pausedPages(t, maxTabs)
			var ids []string
			for range kept + 2 {
				ids = append(ids, visit(p, ""))
			}
			synctest.Wait()
			if int(running.Load()) != kept || visit(p, ids[2]) != ids[2] || visit(p, ids[1]) == ids[1] {
				t.Errorf("with MaxTabs %d, %d sessions are running, want the newest %d", maxTabs, running.Load(), kept)
			}
		})
	}
}

func TestATabFromAnotherNodeIsNotSimplyToldOfARestart(t *testing.T) {
	first, _ := pausedPages(t, 1)
	id := visit(first, "")
	for several, want := range map[bool]string{false: "has restarted, so", true: "another of its machines"} {
		if got := New(t.Context(), Options{SeveralNodes: several}).explainLoss(id); !strings.Contains(got, want) {
			t.Errorf("with several nodes %v, the player is told %q", several, got)
		}
	}
}
