package teacher

import (
	"errors"
	"fmt"
	"strings"

	"warren/internal/app/school"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

type studentJSON struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	ID     string `json:"id"`
}

func (sc *Screens) listStudents(s *session.Session, r classRequest) error {
	students, err := sc.services.School.Students(s.Context(), sc.actor(), r.class)
	switch {
	case err != nil:
		return err
	case r.asJSON:
		return controls.PrintJSON(s, students, func(each school.Student) studentJSON {
			return studentJSON{each.Player, each.RealName, each.StudentID}
		})
	case len(students) == 0:
		s.Print(styled.Textf(styled.Normal, "Nobody is in %s yet.", r.class.Name))
	default:
		table := []styled.Line{controls.Heading("Player", "Name", "ID")}
		for _, each := range students {
			table = append(table, styled.Text(styled.Key, each.Player).And(styled.Normal, each.RealName).And(styled.Normal, each.StudentID))
		}
		s.Print(styled.Table(table)...)
	}
	s.Print(enrolAdvice(r.class))
	return nil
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

func (sc *Screens) importRoster(s *session.Session, r classRequest) error {
	result, err := sc.services.School.ImportRoster(s.Context(), sc.actor(), r.class, r.args[0])
	if err != nil {
		return err
	}
	summary := fmt.Sprintf("Imported into %s: %d new, %d there already.", r.class.Name, len(result.Slips), result.Existing)
	if result.Corrected > 0 {
		summary += fmt.Sprintf(" Names or IDs corrected: %d.", result.Corrected)
	}
	if len(result.SkippedLines) > 0 {
		numbers := strings.Trim(fmt.Sprint(result.SkippedLines), "[]")
		summary += " Lines skipped as titles, totals or repeats: " + styled.Shorten(numbers, 60) + "."
	}
	return printHandout(s, result.Handout, summary, r.asJSON)
}

func (sc *Screens) resetPasses(s *session.Session, r classRequest) error {
	if !r.reset {
		return safe.Errorf("Passes cannot be read back. To replace every pass in the class: class slips %s --reset", r.class.Name)
	}
	handout, err := sc.services.School.ResetPasses(s.Context(), sc.actor(), r.class)
	if err != nil {
		return err
	}
	return printHandout(s, handout, fmt.Sprintf("Passes replaced in %s: %d. Their SSH keys are removed, and their connections closed.", r.class.Name, len(handout.Slips)), r.asJSON)
}

// printHandout prints new passes, and then returns any error from writing their page.
func printHandout(s *session.Session, handout school.Handout, summary string, asJSON bool) error {
	report := []styled.Line{styled.Text(styled.Good, summary)}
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
			table = append(table, styled.Text(styled.Data, slip.Name).And(styled.Key, slip.Player).And(styled.Key, slip.Pass))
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
	{"import", "NAME FILE", "[--json]", "Add the students of a roster", (*Screens).importRoster},
	{"slips", "NAME", "--reset [--json]", "Replace every pass", (*Screens).resetPasses},
}

var studentCommands []command
