package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

const maze1Solution = "eessww"

// corridor returns a maze that is won by moving east length times.
func corridor(length int) string {
	wall := strings.Repeat("X", length+3)
	return wall + "\nXS" + strings.Repeat(" ", length-1) + "EX\n" + wall + "\n"
}

// withLevels returns a new data folder whose level folder holds only these files.
func withLevels(t testing.TB, files map[string]string) string {
	t.Helper()
	data := t.TempDir()
	for name, text := range files {
		path := filepath.Join(data, "levels", name)
		playtest.Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		playtest.Check(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return data
}

func serveShortHall(t *testing.T) *testServer {
	t.Helper()
	return startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(3)}))
}

func serveLongHall(t *testing.T, flags ...string) *testServer {
	t.Helper()
	return startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(6)}), flags...)
}

// editHall replaces hall.txt with a corridor, and waits until every node lists the new version.
func (s *testServer) editHall(length int) {
	s.t.Helper()
	playtest.Check(s.t, os.WriteFile(filepath.Join(s.data, "levels", "hall.txt"), []byte(corridor(length)), 0o644))
	want := fmt.Sprint(`"shortest":`, length)
	playtest.Eventually(s.t, "the edited level is listed", func() bool {
		return strings.Contains(s.run("levels --json"), want) && !slices.ContainsFunc(s.nodes, func(node *testServer) bool {
			return !strings.Contains(node.dialAsProxy("Telnet").Enter("levels --json", "quit").End(), want)
		})
	})
}
