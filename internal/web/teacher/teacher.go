// Package teacher puts together the pages under /teacher. Each package below it has one area
// of them, and package page has the frame that they share.
package teacher

import (
	"warren/internal/web/teacher/classes"
	"warren/internal/web/teacher/lesson"
	"warren/internal/web/teacher/levels"
	"warren/internal/web/teacher/marks"
	"warren/internal/web/teacher/page"
	"warren/internal/web/teacher/staff"
)

// New returns all the teachers' pages.
func New(o page.Options) *page.Frame { return page.NewFrame(o, Areas(o)...) }

// Areas returns every area of the pages.
func Areas(o page.Options) []page.Area {
	return []page.Area{classes.Area(o), lesson.Area(o), marks.Area(o), levels.Area(o), staff.Area(o)}
}
