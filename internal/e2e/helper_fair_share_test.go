package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
)

// anotherChannel opens one more session with no terminal on an SSH connection, and waits for the menu.
func anotherChannel(t *testing.T, client *ssh.Client) *playtest.Player {
	t.Helper()
	input, output := unreadShell(t, client)
	p := playtest.Piped(t, input, output)
	p.Expect("warren> ")
	return p
}

// metricValue returns the value of one series on /metrics.
func (s *testServer) metricValue(series string) int {
	s.t.Helper()
	_, page := s.metricsPage("/metrics")
	match := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + ` (\S+)$`).FindStringSubmatch(page)
	if match == nil {
		s.t.Fatalf("there is no %s in:\n%s", series, page)
	}
	value, err := strconv.ParseFloat(match[1], 64)
	playtest.Check(s.t, err)
	return int(value)
}

// kibibytesAllocatedBy returns how much memory the server allocates while act runs. That
// measures the server's work, and unlike a time it is the same on a busy machine.
func (s *testServer) kibibytesAllocatedBy(act func()) int {
	s.t.Helper()
	const series = "go_memstats_alloc_bytes_total"
	before := s.metricValue(series)
	act()
	return (s.metricValue(series) - before) >> 10
}

// goroutinesIn counts the server's goroutines that have the text in their stacks.
func (s *testServer) goroutinesIn(text string) int {
	s.t.Helper()
	stacks := slices.Collect(maps.Values(s.goroutines()))
	return len(slices.DeleteFunc(stacks, func(stack string) bool { return !strings.Contains(stack, text) }))
}

// plant runs a statement directly on the server's database.
func (s *testServer) plant(statement string, args ...any) {
	s.t.Helper()
	backendOf(s.t, s.data).database.Exec(s.t, statement, args...)
}

// numbersUpTo begins a statement with a table named numbers, whose column n runs from 1 to last.
func numbersUpTo(last int) string {
	return fmt.Sprintf(`WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d) `, last)
}

// plantStudents puts new players into the server's only class.
func (s *testServer) plantStudents(count int) {
	s.t.Helper()
	s.plant(numbersUpTo(count) + `
		INSERT INTO players (id, name, upper_key, lower_key, pass_hash, created)
		SELECT 'planted' || n, 'Planted' || n, 'PLANTED' || n, 'planted' || n, '', 0 FROM numbers`)
	s.plant(`
		INSERT INTO students (class_id, player_id, real_name, student_id)
		SELECT c.id, p.id, '', '' FROM classes c, players p WHERE p.id LIKE 'planted%'`)
}

// newClassToEnrolIn makes the class 7b, and returns the command that enrols a player in it.
func (s *testServer) newClassToEnrolIn() (enrol string) {
	s.t.Helper()
	_, after, _ := strings.Cut(s.teach("class new 7b"), "Students join with: ")
	return strings.TrimSpace(after)
}
