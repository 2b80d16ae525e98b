package school

import (
	"context"
	"strconv"
	"strings"
	"unicode"

	"warren/internal/app/account"
	"warren/internal/store"
	"warren/internal/text/styled"
)

// A namer chooses player names for the new students in one roster. A name is a
// stem, which is usually the given name, followed by a number if the stem is taken.
type namer struct {
	store  *store.Store
	tried  map[string]int // how many names have been tried with each stem
	chosen []store.Name   // these are not yet stored
}

func newNamer(db *store.Store) *namer {
	return &namer{store: db, tried: map[string]int{}}
}

// fallbackStem is used for a student whose own name is not allowed as a player's name.
const fallbackStem = "Student"

// next returns a free name for a student.
func (n *namer) next(ctx context.Context, realName string) (store.Name, error) {
	stem := stemOf(realName)
	for {
		n.tried[stem]++
		text := stem
		if n.tried[stem] > 1 || stem == fallbackStem {
			text += strconv.Itoa(n.tried[stem])
		}
		name, err := account.ParseTeachersChoice(text)
		if err != nil {
			stem = fallbackStem
			continue
		}
		alike, err := n.namesLike(ctx, name)
		if err != nil {
			return store.Name{}, err
		}
		if name.FitsBeside(alike) {
			n.chosen = append(n.chosen, name)
			return name, nil
		}
	}
}

// namesLike returns the names, stored or chosen, that share a key with a name.
func (n *namer) namesLike(ctx context.Context, name store.Name) (names []string, err error) {
	players, err := n.store.PlayersLike(ctx, name)
	for _, player := range players {
		names = append(names, player.Name)
	}
	for _, other := range n.chosen {
		if other.UpperKey == name.UpperKey || other.LowerKey == name.LowerKey {
			names = append(names, other.Text)
		}
	}
	return names, err
}

// stemOf returns the first word of a real name, shortened to leave room for a number.
// Chinese and Korean names are written as one word, so only the first half is used:
// other players must not learn a student's full name.
func stemOf(realName string) string {
	first, _, more := strings.Cut(realName, " ")
	stem := []rune(strings.TrimRight(first, ",."))
	if !more && len(stem) > 0 && unicode.In(stem[0], unicode.Han, unicode.Hangul) {
		stem = stem[:(len(stem)+1)/2]
	}
	for styled.Width(string(stem)) > account.MaxNameWidth-len("1000") {
		stem = stem[:len(stem)-1]
	}
	return string(stem)
}
