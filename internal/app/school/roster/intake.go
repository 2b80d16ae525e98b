package roster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"warren/internal/app/account"
	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// Import makes players of the students who are not yet in a class, all or none,
// and returns their slips and how many others had a name or ID corrected.
func Import(ctx context.Context, s *store.Store, classID string, students []Student) (slips []Slip, corrected int, err error) {
	members, err := s.Students(ctx, classID)
	if err != nil {
		return nil, 0, err
	}
	intake := store.Intake{Before: len(members)}
	if students, intake.Corrected, err = compare(students, members); err != nil {
		return nil, 0, err
	}
	names := namer{store: s, tried: map[string]int{}, upper: map[string]bool{}, lower: map[string]bool{}}
	for _, student := range students {
		name, err := names.next(ctx, student.Name)
		if err != nil {
			return nil, 0, err
		}
		pass, hash := account.NewPass()
		slips = append(slips, Slip{student.Name, student.ID, name.Text, pass})
		intake.New = append(intake.New, store.Newcomer{
			PlayerID: attempt.NewID(), Name: name, PassHash: hash, RealName: student.Name, StudentID: student.ID,
		})
	}
	if err := s.Import(ctx, classID, intake); err != nil {
		return nil, 0, err
	}
	return slips, len(intake.Corrected), nil
}

// compare pairs each member with at most one student: by ID, and then by name
// where no two IDs say that they differ.
func compare(students []Student, members []store.Student) (fresh []Student, corrected []store.Student, err error) {
	listed := map[string]bool{}
	for _, s := range students {
		listed[s.ID] = true
	}
	byID, byName := map[string]store.Student{}, map[string][]store.Student{}
	for _, m := range members {
		if key := strings.ToLower(m.RealName); m.StudentID != "" && listed[m.StudentID] {
			byID[m.StudentID] = m
		} else {
			byName[key] = append(byName[key], m)
		}
	}
	for _, s := range students {
		m, known := byID[s.ID]
		key := strings.ToLower(s.Name)
		switch i := slices.IndexFunc(byName[key], func(m store.Student) bool { return mayBeOne(m.StudentID, s.ID) }); {
		case known && !shareAWord(m.RealName, s.Name):
			return nil, nil, safe.Error(fmt.Sprintf("The roster gives the ID %s to %s, but in this class it belongs to %s. Nothing was imported.",
				s.ID, s.Name, m.RealName))
		case known && m.RealName != s.Name:
			m.RealName = s.Name
			corrected = append(corrected, m)
		case known:
		case i < 0:
			fresh = append(fresh, s)
		default:
			if m = byName[key][i]; m.StudentID == "" && s.ID != "" {
				m.StudentID = s.ID
				corrected = append(corrected, m)
			}
			byName[key] = slices.Delete(byName[key], i, i+1)
		}
	}
	return fresh, corrected, nil
}

// shareAWord tells a corrected name from another person's, as where two lists both count from 1.
func shareAWord(a, b string) bool {
	words := strings.Fields(strings.ToLower(a))
	return slices.ContainsFunc(strings.Fields(strings.ToLower(b)), func(word string) bool { return slices.Contains(words, word) })
}

// mayBeOne allows for a spreadsheet having dropped an ID's leading zeros.
func mayBeOne(a, b string) bool {
	return a == "" || b == "" || strings.TrimLeft(a, "0") == strings.TrimLeft(b, "0")
}

// A namer finds player names that are free, both in the store and in one roster.
type namer struct {
	store        *store.Store
	tried        map[string]int // by stem
	upper, lower map[string]bool
}

// fallbackStem serves a student whose own name cannot be a player's.
const fallbackStem = "Student"

func (n *namer) next(ctx context.Context, realName string) (store.Name, error) {
	stem := stemOf(realName)
	for {
		n.tried[stem]++
		text := stem
		if n.tried[stem] > 1 || stem == fallbackStem {
			text += strconv.Itoa(n.tried[stem])
		}
		name, err := account.ParseName(text)
		if err != nil {
			stem = fallbackStem
			continue
		}
		if n.upper[name.UpperKey] || n.lower[name.LowerKey] {
			continue
		}
		if _, err = n.store.Player(ctx, name); errors.Is(err, store.ErrNotFound) {
			n.upper[name.UpperKey], n.lower[name.LowerKey] = true, true
			return name, nil
		} else if err != nil {
			return store.Name{}, err
		}
	}
}

// stemOf gives a name's first word, with room left for a number. A name of one
// word, as Chinese ones are written, is cut so that it is not given away whole.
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
