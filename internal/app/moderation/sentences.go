package moderation

import (
	"fmt"
	"strings"

	"warren/internal/app/access"
	"warren/internal/app/school"
	"warren/internal/play/render"
)

// This file words the results of a teacher's orders, for every front end.

// DescribeMute says what [Service.SetMuted] has done.
func DescribeMute(who access.Identity, muted bool) string {
	if muted {
		return who.Name + " is muted."
	}
	return who.Name + " can chat again."
}

// Summary says what was deleted.
func (f Forgotten) Summary() string {
	return f.Name + " is deleted, with their keys, games, scores and marks."
}

// Remarks has a warning for each assignment that has lost its level.
func (f Forgotten) Remarks() (remarks []school.Remark) {
	for _, a := range f.Assigned {
		remarks = append(remarks, school.Remark{
			Text:   fmt.Sprintf("Their level %s is assigned to %s, and can no longer be played.", a.Level, a.Class),
			Advice: fmt.Sprintf("Save any marks that you need, and then type: unassign %s %s", a.Class, a.Level),
		})
	}
	return remarks
}

// Counts gives the numbers deleted, as in "2 players and 1 file".
func (f ForgottenClass) Counts() string {
	return render.Count(f.Players, "player") + " and " + render.Count(len(f.Files), "file")
}

// Sentences says what went with a class, and what remains.
func (f ForgottenClass) Sentences(class school.Class) []string {
	sentences := []string{fmt.Sprintf("Deleted the class %s, with %s.", class.Name, f.Counts())}
	if len(f.Kept) > 0 {
		sentences = append(sentences, "Kept for other classes: "+strings.Join(f.Kept, ", ")+".")
	}
	return append(sentences, "Other rosters, and renamed or other teachers' copies of its files, may remain in the classes folder.")
}
