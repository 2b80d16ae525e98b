package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func BenchmarkRescan10000(b *testing.B) {
	dir := b.TempDir()
	for i := range maxLevels {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("hunt%d.txt", i)), []byte("1 1 3 4\n"), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	library, err := Open(Default(), dir, Options{})
	if err != nil {
		b.Fatal(err)
	}
	for _, r := range library.scanner.scanned {
		r.changedAt, r.settled = r.changedAt.Add(-settleTime), true
	}
	for b.Loop() {
		if err := library.Refresh(); err != nil {
			b.Fatal(err)
		}
	}
}
