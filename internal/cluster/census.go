package cluster

import (
	"context"
	"time"
)

// censusInterval is how often the other nodes are asked how many people and rooms they have.
// A main menu shows the last answers, so that it never waits for another node.
const censusInterval = time.Second

var censusCall = call[struct{}, census]("census")

type census struct{ People, ListedRooms int }

func (r *Responder) localCensus(struct{}) census {
	return census{People: r.local.Presence.LocalCount(), ListedRooms: r.local.Rooms.LocalCountListed()}
}

func (n *Node) keepCensus(ctx context.Context) {
	for ticks := time.Tick(censusInterval); ; {
		var total census
		for _, each := range censusCall.askAll(ctx, n, answerTime, struct{}{}) {
			total.People += each.People
			total.ListedRooms += each.ListedRooms
		}
		n.otherPeople.Store(int64(total.People))
		n.otherRooms.Store(int64(total.ListedRooms))
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}

func (o otherRegistries) Count() int { return int(o.otherPeople.Load()) }
func (o otherHubs) CountListed() int { return int(o.otherRooms.Load()) }
