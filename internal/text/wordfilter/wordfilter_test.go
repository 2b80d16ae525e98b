package wordfilter_test

import (
	"testing"

	"warren/internal/text/wordfilter"
)

func TestMask(t *testing.T) {
	const clean = "Cassandra of Scunthorpe passes class in 455 moves, as Nazir and Hancock assess 小明"
	for sentence, want := range map[string]string{
		clean:               clean,
		"oh SHIT, a wall":   "oh **** a wall",
		"sh1t  fucking map": "****  **** map",
		"you BigAss!":       "you ****",
	} {
		if got := wordfilter.Mask(sentence); got != want {
			t.Errorf("%q becomes %q, want %q", sentence, got, want)
		}
	}
}
