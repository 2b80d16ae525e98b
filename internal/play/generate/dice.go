package generate

import (
	"math/bits"
	"math/rand/v2"

	"warren/games"
)

// Dice are a seeded source of random numbers that no Go release can change. They
// use only the raw output of PCG, which is a fixed algorithm, and avoid the
// methods of rand.Rand that reduce and shuffle it.
type Dice struct{ source *rand.PCG }

func newDice(seed uint64) *Dice {
	const stream = 0x77617272656e // "warren"
	return &Dice{rand.NewPCG(seed, stream)}
}

// Below returns a number from 0 to n-1. Its bias is under n in 2⁶⁴, which is too
// small to matter.
func (d *Dice) Below(n int) int {
	high, _ := bits.Mul64(d.source.Uint64(), uint64(n))
	return int(high)
}

// shuffledDirections returns the directions in a random order.
func (d *Dice) shuffledDirections() [4]games.Direction {
	directions := games.Directions()
	for i := len(directions) - 1; i > 0; i-- {
		j := d.Below(i + 1)
		directions[i], directions[j] = directions[j], directions[i]
	}
	return directions
}

func pick[T any](d *Dice, choices []T) T { return choices[d.Below(len(choices))] }

// RandomSeed picks a seed short enough to read out to a class.
func RandomSeed() uint64 { return rand.Uint64N(1_000_000_000) }
