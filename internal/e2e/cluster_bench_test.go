package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/servicetest"
)

// BenchmarkSeat times a racer's move from the key to the answer, on the room's own node and on another. It
// uses no balancer, which would add the same delay to both and make their ratio look better.
func BenchmarkSeat(b *testing.B) {
	const seats = 15 // on each node
	data, flags := b.TempDir(), []string{"--database", servicetest.Postgres(b).URL, "--nats", servicetest.NATS(b).URL}
	home, away := launchProcess(b, data, flags...)(), launchProcess(b, data, flags...)()
	host := home.pipe()
	code := hostRoom(host.Player, "maze1")
	var local, remote []*racer
	for range seats {
		local, remote = append(local, &racer{SSHPlayer: home.pipe()}), append(remote, &racer{SSHPlayer: away.pipe()})
	}
	for _, r := range slices.Concat(local, remote) {
		r.Enter("join " + code).Expect("If you drop")
	}
	host.Enter("start")
	for _, r := range slices.Concat(local, remote) {
		r.Expect("Moves: 0", "> ")
	}
	// The ticks keep each racer under the room's limit on moves a second.
	var near, far []time.Duration
	for ticks := time.Tick(time.Second / (2 * seats * 10)); b.Loop(); {
		<-ticks
		near = append(near, local[len(near)%seats].step())
		<-ticks
		far = append(far, remote[len(far)%seats].step())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medianMicroseconds(near), "local-µs")
	b.ReportMetric(medianMicroseconds(far), "remote-µs")
	b.ReportMetric(medianMicroseconds(far)/medianMicroseconds(near), "ratio")
}

type racer struct {
	*playtest.SSHPlayer
	moves int
}

func (r *racer) step() time.Duration {
	key, began := "ew"[r.moves%2:][:1], time.Now()
	r.moves++
	r.Enter(key).Expect(fmt.Sprint("Moves: ", r.moves))
	return time.Since(began)
}
