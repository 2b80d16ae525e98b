package generate

import (
	"math/bits"
	"math/rand/v2"

	"warren/games"
)

// dice use only PCG's raw output, which is a fixed algorithm. The ways in which
// rand.Rand reduces and shuffles are left alone, so that no Go release can
// change a level.
type dice struct{ source *rand.PCG }

func newDice(seed uint64) *dice {
	const stream = 0x77617272656e // "warren"
	return &dice{rand.NewPCG(seed, stream)}
}

// below gives 0 to n-1. Its bias, under n in 2⁶⁴, is of no account.
func (d *dice) below(n int) int {
	high, _ := bits.Mul64(d.source.Uint64(), uint64(n))
	return int(high)
}

// compass gives the directions in a random order.
func (d *dice) compass() [4]games.Direction {
	directions := games.Directions()
	for i := len(directions) - 1; i > 0; i-- {
		j := d.below(i + 1)
		directions[i], directions[j] = directions[j], directions[i]
	}
	return directions
}

func pick[T any](d *dice, choices []T) T { return choices[d.below(len(choices))] }

// RandomSeed picks a seed short enough to read out to a class.
func RandomSeed() uint64 { return rand.Uint64N(1_000_000_000) }
