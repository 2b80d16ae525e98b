package teacher

import (
	"cmp"
	"errors"

	"warren/internal/app/school"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

type studentJSON struct {
	Player  string `json:"player"`
	Name    string `json:"name"`
	ID      string `json:"id"`
	Email   string `json:"email,omitempty"`
	Section string `json:"section,omitempty"`
}

func toStudentJSON(s school.Student) studentJSON {
	return studentJSON{s.Player, s.RealName, s.StudentID, s.Email, s.Section}
}

// memberJSON is a row of class show. SameAs lists the players who are probably the same student.
type memberJSON struct {
	studentJSON
	SameAs []string `json:"same_as,omitempty"`
}

func (sc *Screens) listStudents(s *session.Session, r classRequest) error {
	students, err := sc.services.School.Students(s.Context(), sc.actor(), r.class)
	if err != nil {
		return err
	}
	duplicates, err := sc.services.School.Duplicates(s.Context(), sc.actor(), r.class)
	switch {
	case err != nil:
		return err
	case r.asJSON:
		sameAs := map[string][]string{}
		for _, d := range duplicates {
			sameAs[d.Player], sameAs[d.Into] = append(sameAs[d.Player], d.Into), append(sameAs[d.Into], d.Player)
		}
		return controls.PrintJSON(s, students, func(each school.Student) memberJSON { return memberJSON{toStudentJSON(each), sameAs[each.Player]} })
	case len(students) == 0:
		s.Print(styled.Textf(styled.Normal, "Nobody is in %s yet.", r.class.Name))
	default:
		table := []styled.Line{controls.Heading("Player", "Name", "ID")}
		for _, each := range students {
			table = append(table, styled.Text(styled.Key, each.Player).And(styled.Normal, each.RealName).And(styled.Normal, each.StudentID))
		}
		s.Print(styled.Table(table)...)
	}
	s.Print(append(duplicateAdvice(duplicates), enrolAdvice(r.class))...)
	return nil
}

func duplicateAdvice(duplicates []school.Duplicate) (lines []styled.Line) {
	for _, d := range duplicates {
		lines = append(lines, styled.Textf(styled.Normal, "%s If so, type: ", d).
			And(styled.Key, "merge "+d.Player+" "+d.Into))
	}
	return lines
}

func (sc *Screens) addStudent(s *session.Session, r classRequest) error {
	who, err := sc.services.School.AddStudent(s.Context(), sc.actor(), r.class, r.args[0])
	if err == nil {
		s.Print(styled.Textf(styled.Good, "%s is in %s.", who.Name, r.class.Name))
	}
	return err
}

func (sc *Screens) dropStudent(s *session.Session, r classRequest) error {
	who, err := sc.services.School.DropStudent(s.Context(), sc.actor(), r.class, r.args[0])
	if err == nil {
		s.Print(styled.Textf(styled.Good, "%s has left %s, and is still a player.", who.Name, r.class.Name))
	}
	return err
}

func (sc *Screens) moveStudent(s *session.Session, r classRequest) error {
	to, err := sc.findClass(s, r.args[0])
	if err != nil {
		return err
	}
	moved, err := sc.services.School.MoveStudent(s.Context(), sc.actor(), r.class, to, r.args[1])
	if err != nil {
		return err
	}
	s.Print(styled.Text(styled.Good, moved.String()))
	if warning := moved.Warning(); warning != "" {
		s.Remark(warning + " They can hand in again, or you can use mark. To see what they earned, type: work " + r.class.Name + " " + moved.Student.Name)
	}
	return nil
}

func (sc *Screens) resetPasses(s *session.Session, r classRequest) error {
	if !r.reset {
		return safe.Errorf("Passes cannot be read back. To replace every pass in the class: class slips %s --reset", r.class.Name)
	}
	handout, err := sc.services.School.ResetPasses(s.Context(), sc.actor(), r.class)
	if err != nil {
		return err
	}
	summary := styled.Textf(styled.Good, "Passes replaced in %s: %d. Their SSH keys are removed, and their connections closed.", r.class.Name, len(handout.Slips))
	return printHandout(s, handout, []styled.Line{summary}, r.asJSON)
}

// printHandout prints new passes and a report, and then returns any error from writing their page.
func printHandout(s *session.Session, handout school.Handout, report []styled.Line, asJSON bool) error {
	if handout.Page != "" {
		report = append(report, styled.Text(styled.Normal, "Slips to fetch and print: ").And(styled.Key, "classes/"+handout.Page))
	}
	if asJSON {
		for _, each := range report {
			s.Remark(each.String())
		}
		return errors.Join(session.PrintJSON(s, handout.Slips), handout.PageErr)
	}
	if len(handout.Slips) > 0 {
		table := []styled.Line{controls.Heading("Name", "Player", "Pass")}
		for _, slip := range handout.Slips {
			table = append(table, styled.Text(styled.Data, slip.Name).And(styled.Key, slip.Player).And(styled.Key, cmp.Or(slip.Pass, "(not made yet)")))
		}
		s.Print(styled.Table(table)...)
	}
	s.Print(report...)
	return handout.PageErr
}

var studentActions = []classAction{
	{"show", "NAME", "[--json]", "List its students", (*Screens).listStudents},
	{"add", "NAME PLAYER", "", "Put a player in it", (*Screens).addStudent},
	{"drop", "NAME PLAYER", "", "Take a player out of it", (*Screens).dropStudent},
	{"move", "FROM TO PLAYER", "", "Move a player to another class", (*Screens).moveStudent},
	{"import", "NAME FILE", "[--dry-run] [--json]", "Add the students of a roster", (*Screens).importRoster},
	{"slips", "NAME", "--reset [--json]", "Replace every pass", (*Screens).resetPasses},
}
