// Package teacher puts together the pages under /teacher. Each package below it has one area
// of them, and package page has the frame that they share.
package teacher

import (
	"warren/internal/web/teacher/levels"
	"warren/internal/web/teacher/marks"
	"warren/internal/web/teacher/page"
	"warren/internal/web/teacher/staff"
)

// New returns all the teachers' pages.
func New(o page.Options) *page.Frame { return page.NewFrame(o, Areas(o)...) }

// Areas returns every area of the pages.
func Areas(o page.Options) []page.Area {
	var areas []page.Area
	// Classes and the lesson.

	// Assignments and marks.
	areas = append(areas, marks.Area(o))

	// Levels.
	areas = append(areas, levels.Area(o))

	// Teachers and their accounts.
	areas = append(areas, staff.Area(o))

	return areas
}
