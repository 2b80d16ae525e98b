package access

import (
	"slices"
	"strings"

	"warren/internal/text/safe"
)

// IsHeld reports whether a level's name is in the held folder, which hides it from
// students until it is assigned to them.
func IsHeld(levelName string) bool { return strings.HasPrefix(strings.ToLower(levelName), "held/") }

// MaySeeLevel reports whether someone may see the level that has a name. assigned returns
// the held levels that are assigned to them, and is called only if that matters.
func MaySeeLevel(levelName string, isTeacher bool, assigned func() []string) bool {
	return !IsHeld(levelName) || isTeacher || slices.Contains(assigned(), levelName)
}

// MaySeeUnapproved reports whether someone may see a published level that is not open to everyone.
func MaySeeUnapproved(authorID, viewerID string, teachesAuthor bool) bool {
	return teachesAuthor || (viewerID != "" && viewerID == authorID)
}

// ErrNotApproved refuses to give a class a published level that its students may not see.
const ErrNotApproved = safe.Error("That level is not approved, so the class could not play it. Approve it first.")
