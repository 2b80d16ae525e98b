package e2e

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"warren/internal/testkit/playtest"
)

const withMetrics = "--metrics=127.0.0.1:0"

// metricsPage fetches a page from the listener that withMetrics opens.
func (s *testServer) metricsPage(path string) (status int, text string) {
	s.t.Helper()
	response, err := http.Get("http://" + s.listening["Metrics"] + path)
	playtest.Check(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	playtest.Check(s.t, err)
	return response.StatusCode, string(body)
}

// awaitMetrics waits until /metrics has a line that starts with each of the texts.
func (s *testServer) awaitMetrics(series ...string) {
	s.t.Helper()
	for _, sample := range series {
		playtest.Eventually(s.t, "the metrics have "+sample, func() bool {
			_, text := s.metricsPage("/metrics")
			return strings.Contains(text, "\n"+sample)
		})
	}
}

var heapAllocLine = regexp.MustCompile(`(?m)^# HeapAlloc = (\d+)$`)

// liveHeap returns the size of the server's heap in bytes, after garbage collection.
func (s *testServer) liveHeap() int {
	s.t.Helper()
	s.metricsPage("/debug/pprof/heap?gc=1&debug=1") // a sync.Pool takes two collections to empty
	_, profile := s.metricsPage("/debug/pprof/heap?gc=1&debug=1")
	match := heapAllocLine.FindStringSubmatch(profile)
	if match == nil {
		s.t.Fatalf("there is no HeapAlloc in:\n%s", profile)
	}
	size, err := strconv.Atoi(match[1])
	playtest.Check(s.t, err)
	return size
}

// goroutines returns the stack of each of the server's goroutines, by its ID.
// It leaves out those that net/http started, because they serve this request.
func (s *testServer) goroutines() map[int]string {
	s.t.Helper()
	_, dump := s.metricsPage("/debug/pprof/goroutine?debug=2")
	stacks := map[int]string{}
	for stack := range strings.SplitSeq(strings.TrimSpace(dump), "\n\n") {
		var id int
		_, err := fmt.Sscanf(stack, "goroutine %d", &id)
		playtest.Check(s.t, err)
		if !strings.Contains(stack, "\ncreated by net/http.") {
			stacks[id] = stack
		}
	}
	return stacks
}

// awaitNoNewGoroutines waits until every goroutine that is not among the old ones has ended.
func (s *testServer) awaitNoNewGoroutines(old map[int]string) {
	s.t.Helper()
	var extra map[int]string
	defer func() { // extra is empty unless the wait timed out
		for _, stack := range extra {
			s.t.Log(stack)
		}
	}()
	playtest.Eventually(s.t, "every new goroutine has ended", func() bool {
		extra = s.goroutines()
		for id := range old {
			delete(extra, id)
		}
		return len(extra) == 0
	})
}
