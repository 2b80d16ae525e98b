package school

import (
	"slices"
	"strings"

	"warren/internal/app/school/roster"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// matchStudents compares a roster's students with a class's members. It returns the
// students who are new, and the members whose real name or ID the roster corrects.
//
// Each member matches at most one student. They are matched by ID if possible, and
// otherwise by name, unless both have IDs and the IDs differ.
func matchStudents(students []roster.Student, members []store.Student) (newcomers []roster.Student, corrected []store.Student, err error) {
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
		switch i := slices.IndexFunc(byName[key], func(m store.Student) bool { return idsMayMatch(m.StudentID, s.ID) }); {
		case known && !shareAWord(m.RealName, s.Name):
			return nil, nil, safe.Errorf("The roster gives the ID %s to %s, but in this class it belongs to %s. Nothing was imported.",
				s.ID, s.Name, m.RealName)
		case known && m.RealName != s.Name:
			m.RealName = s.Name
			corrected = append(corrected, m)
		case known:
		case i < 0:
			newcomers = append(newcomers, s)
		default:
			if m = byName[key][i]; m.StudentID == "" && s.ID != "" {
				m.StudentID = s.ID
				corrected = append(corrected, m)
			}
			byName[key] = slices.Delete(byName[key], i, i+1)
		}
	}
	return newcomers, corrected, nil
}

// shareAWord reports whether two names have a word in common. If they have none, the
// same ID probably means two people, as when two lists both number students from 1.
func shareAWord(a, b string) bool {
	words := strings.Fields(strings.ToLower(a))
	return slices.ContainsFunc(strings.Fields(strings.ToLower(b)), func(word string) bool { return slices.Contains(words, word) })
}

// idsMayMatch reports whether two IDs could be one student's. A missing ID matches
// any, and leading zeros are ignored, because spreadsheets drop them.
func idsMayMatch(a, b string) bool {
	return a == "" || b == "" || strings.TrimLeft(a, "0") == strings.TrimLeft(b, "0")
}
