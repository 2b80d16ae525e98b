package school

import (
	"cmp"
	"fmt"

	"warren/internal/app/teachers"
	"warren/internal/play/render"
	"warren/internal/text/styled"
)

// This file words the results of changes to a class and its students, for every front end. A front end
// adds its own advice on what to do next.

// Label returns the player's name, with their real name if they have one.
func (s Student) Label() string {
	if s.RealName == "" {
		return s.Player
	}
	return s.Player + " (" + s.RealName + ")"
}

// Columns says which of a roster's columns were used.
func (result Import) Columns() string {
	names, ids, emails := "The file has no header.", "No ID column was found.", "No e-mail column was found."
	if len(result.NameColumns) > 0 {
		names = "Names are from " + styled.List(result.NameColumns, "and") + "."
	}
	if result.IDColumn != "" {
		ids = "IDs are from " + result.IDColumn + "."
	}
	if result.EmailColumn != "" {
		emails = "E-mail addresses are from " + result.EmailColumn + "."
	}
	return names + " " + ids + " " + emails
}

// Counts says how many students the import makes, finds and corrects, as in "2 new, 0 there already."
func (result Import) Counts() string {
	counts := fmt.Sprintf("%d new, %d there already.", len(result.Slips), result.Existing)
	if len(result.Joined) > 0 {
		counts += fmt.Sprintf(" Known students added: %d.", len(result.Joined))
	}
	if result.Corrected > 0 {
		counts += fmt.Sprintf(" Names or IDs corrected: %d.", result.Corrected)
	}
	return counts
}

// Doubts has a sentence for each of the Guessed students.
func (result Import) Doubts() (doubts []string) {
	for _, each := range result.Guessed {
		doubts = append(doubts, fmt.Sprintf("%s shares a name with another student. Check that %s is theirs.", each.Label(), cmp.Or(each.StudentID, each.Email)))
	}
	return doubts
}

// Describe says how the import into a class knew the student.
func (j Joiner) Describe(class Class) string {
	from := "is known from an earlier class"
	if j.Returned {
		from = "was in " + class.Name + " before"
	} else if len(j.Classes) > 0 {
		from = "is also in " + styled.List(j.Classes, "and")
	}
	return fmt.Sprintf("%s %s, and keeps the same player and pass.", j.Label(), from)
}

func (d Difference) String() string {
	if d.Kept {
		return fmt.Sprintf("%s keeps the ID %s, which another class uses.", d.Player, d.Stored)
	}
	return fmt.Sprintf("%s's %s changes from %s to %s.", d.Player, d.Field, d.Stored, d.Listed)
}

func (d Duplicate) String() string {
	return fmt.Sprintf("%s and %s may be one student: they have %s.", d.Player, d.Into, d.Why)
}

func (m Moved) String() string {
	return fmt.Sprintf("%s has moved from %s to %s, and keeps their pass and their games.", m.Student.Name, m.From.Name, m.To.Name)
}

// Warning names the hand-ins that did not move with the student. It is empty if there are none.
func (m Moved) Warning() string {
	if len(m.ProgramsLeft) == 0 {
		return ""
	}
	return fmt.Sprintf("Their hand-ins for %s stay with %s, and earn nothing in %s.", styled.List(m.ProgramsLeft, "and"), m.From.Name, m.To.Name)
}

func (m Merge) String() string {
	return fmt.Sprintf("Merged %s into %s, who has the work of both. The student logs in as %[2]s, with %[2]s's pass.", m.Gone.Player, m.Into.Player)
}

// Notes says what a merge dropped, renamed or carried over, apart from marks.
func (m Merge) Notes() (notes []string) {
	gone, into := m.Gone, m.Into
	for _, field := range [][3]string{{"name", gone.RealName, into.RealName}, {"ID", gone.StudentID, into.StudentID}, {"e-mail address", gone.Email, into.Email}} {
		if field[1] != "" && field[1] != field[2] {
			notes = append(notes, fmt.Sprintf("%s had the %s %s, which was not kept.", gone.Player, field[0], field[1]))
		}
	}
	for _, level := range m.RenamedLevels {
		notes = append(notes, fmt.Sprintf("Both had published a level called %s, so %s's is now called %s.", level.Old, gone.Player, level.New))
	}
	if m.Banned {
		notes = append(notes, fmt.Sprintf("One of them was banned, so %s is.", into.Player))
	}
	if m.Muted {
		notes = append(notes, fmt.Sprintf("One of them was muted, so %s is.", into.Player))
	}
	return notes
}

// OverrideWarning is the sentence for each class in [Merge.OverriddenIn].
func OverrideWarning(className string) string {
	return "A mark that was set by hand in " + className + " still applies."
}

func (m LoweredMark) String() string {
	change := "fell from " + FormatPoints(m.From) + " to " + FormatPoints(m.To)
	if m.Waiting {
		change = "was " + FormatPoints(m.From) + ", and now rests on another hand-in, which waits for warren grade"
	}
	return fmt.Sprintf("The mark for %s in %s %s.", m.Title, m.ClassName, change)
}

// Summary says what was made from the original class.
func (c Copied) Summary(original Class) string {
	return fmt.Sprintf("Made the class %s, with %s from %s and no students.", c.Class.Name, render.Count(len(c.Assignments), "assignment"), original.Name)
}

// Remarks says what to check in the copied assignments.
func (c Copied) Remarks() (remarks []Remark) {
	if c.Undated > 0 {
		remarks = append(remarks, Remark{"Past due dates were dropped from " + render.Count(c.Undated, "assignment") + ".", "Set new ones with revise."})
	}
	if len(c.OpenHeld) > 0 {
		remarks = append(remarks, Remark{
			"Students will see the held levels of " + styled.List(c.OpenHeld, "and") + " as soon as they join.",
			"To hide one, use revise with --opens, or unassign.",
		})
	}
	return remarks
}

// DescribeShare says what [Service.Share] has done.
func DescribeShare(class Class, teacher teachers.Teacher) string {
	return fmt.Sprintf("%s is shared with %s, who reaches its students, marks and files.", class.Name, teacher.Name)
}

// DescribeUnshare says what [Service.Unshare] has done.
func DescribeUnshare(class Class, teacher teachers.Teacher) Remark {
	done := class.Name + " is no longer shared with " + teacher.Name
	if !teacher.OwnClassesOnly {
		return Remark{Text: done + ", but they are an administrator, and reach every class."}
	}
	return Remark{done + ". They may know its enrol code.", "To replace it, type: class code " + class.Name}
}

// DescribeArchiving says what [Service.SetArchived] has done.
func DescribeArchiving(class Class, archived bool) Remark {
	if !archived {
		return Remark{Text: class.Name + " is in use again, and its students see its tasks."}
	}
	return Remark{
		class.Name + " is archived. Its students no longer see its tasks, and you can still read and export its marks.",
		"To undo that: class unarchive " + class.Name,
	}
}

// DescribeDeletion says what [Service.DeleteClass] has done.
func DescribeDeletion(class Class) string {
	return "Deleted the class " + class.Name + ". Its players keep their names and scores."
}
