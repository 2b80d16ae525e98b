package cellset_test

import (
	"math/rand/v2"
	"testing"

	"warren/games/internal/cellset"
)

func TestEveryVersionKeepsItsOwnCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	t.Run("far apart", func(t *testing.T) { checkVersions(t, random.Perm(cellset.Capacity)[:300]) })
	t.Run("close together", func(t *testing.T) { checkVersions(t, random.Perm(300)) })
}

func checkVersions(t *testing.T, cells []int) {
	t.Helper()
	versions := []cellset.Set{{}}
	for i, cell := range cells {
		versions = append(versions, versions[i].With(cell))
	}
	for added, set := range versions {
		for i, cell := range cells {
			if got, want := set.Has(cell), i < added; got != want {
				t.Fatalf("after %d cells, Has(cell number %d) = %v, want %v", added, i, got, want)
			}
		}
	}
}
