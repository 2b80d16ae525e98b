package teacher

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"warren/internal/app/access"
	"warren/internal/app/school"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

var classCommands = []command{
	{Name: "class", Args: "[ACTION NAME ...]", Summary: "Make classes and import rosters; class help says how", Run: (*Screens).class},
}

// A classAction is a subcommand of class, such as "class new".
type classAction struct {
	// args has one word for each argument. The first argument, if any, names the class.
	name, args, flags, summary string
	run                        func(*Screens, *session.Session, classRequest) error
}

// A classRequest holds the parsed arguments of a classAction.
type classRequest struct {
	// For "class new", the class has only its name.
	class school.Class
	// args are the arguments after the class's name.
	args                       []string
	asJSON, yes, reset, dryRun bool
}

var classActions = slices.Concat(ownActions, studentActions, assignmentActions, sharingActions, archiveActions)

var ownActions = []classAction{
	{"list", "", "[--json]", "List the classes", (*Screens).listClasses},
	{"new", "NAME", "", "Make a class", (*Screens).newClass},
	{"set", "NAME rankings|chat|enrol on|off", "", "Change a setting", (*Screens).setClass},
	{"code", "NAME", "", "Replace its enrol code", (*Screens).replaceCode},
	{"delete", "NAME", "--yes", "Delete it, and keep its players", (*Screens).deleteClass},
}

func (a classAction) usage() string {
	return strings.Join(strings.Fields("class "+a.name+" "+a.args+" "+a.flags), " ")
}

func (sc *Screens) class(s *session.Session, args []string) error {
	var r classRequest
	flags := controls.NewFlags()
	flags.BoolVar(&r.asJSON, "json", false, "")
	flags.BoolVar(&r.yes, "yes", false, "")
	flags.BoolVar(&r.reset, "reset", false, "")
	flags.BoolVar(&r.dryRun, "dry-run", false, "")
	args, err := controls.Parse(flags, args)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"list"}
	}
	word, args := strings.ToLower(args[0]), args[1:]
	if word == "help" {
		printClassHelp(s)
		return nil
	}
	i := slices.IndexFunc(classActions, func(a classAction) bool { return a.name == word })
	if i < 0 {
		return session.ErrUsage
	}
	action := classActions[i]
	if r.dryRun && !strings.Contains(action.flags, "--dry-run") {
		return safe.Errorf("class %s has no dry run, so nothing was done.", word)
	}
	// The name of a downloaded roster often has spaces in it, and so may a teacher's.
	if slices.Contains([]string{"import", "share", "unshare"}, word) && len(args) > 2 {
		args = []string{args[0], strings.Join(args[1:], " ")}
	}
	if len(args) != len(strings.Fields(action.args)) {
		s.Warn("Type " + action.usage() + ", with one word for each argument.")
		return session.ErrUsage
	}
	if word == "new" {
		r.class.Name = args[0]
	} else if len(args) > 0 {
		if r.class, err = sc.services.School.Class(s.Context(), sc.actor(), args[0]); err != nil {
			return err
		}
		if word != "unarchive" {
			remarkIfArchived(s, r.class)
		}
		r.args = args[1:]
	}
	return action.run(sc, s, r)
}

func printClassHelp(s *session.Session) {
	rows := make([]styled.Line, len(classActions))
	for i, action := range classActions {
		rows[i] = styled.Text(styled.Key, action.usage()).And(styled.Normal, action.summary)
	}
	s.Print(styled.Table(rows)...)
}

func (sc *Screens) newClass(s *session.Session, r classRequest) error {
	class, err := sc.services.School.NewClass(s.Context(), sc.actor(), r.class.Name)
	if err == nil {
		s.Print(styled.Textf(styled.Good, "Made the class %s.", class.Name), enrolAdvice(class))
	}
	return err
}

func enrolAdvice(class school.Class) styled.Line {
	if class.NoEnrol {
		return styled.Textf(styled.Normal, "Enrolment is off. After class set %s enrol on, students join with: ", class.Name).And(styled.Key, "enrol "+class.Code)
	}
	return styled.Text(styled.Normal, "Students join with: ").And(styled.Key, "enrol "+class.Code)
}

type classJSON struct {
	Name     string `json:"name"`
	Code     string `json:"code"`
	Students int    `json:"students"`
	Rankings bool   `json:"rankings"`
	Chat     bool   `json:"chat"`
	Enrol    bool   `json:"enrol"`
	// These are left out if they are empty or false.
	Owner      string   `json:"owner,omitzero"`
	SharedWith []string `json:"shared_with,omitzero"`
	Archived   bool     `json:"archived,omitzero"`
}

func (sc *Screens) listClasses(s *session.Session, r classRequest) error {
	classes, err := sc.services.School.Classes(s.Context(), sc.actor())
	switch {
	case err != nil:
		return err
	case r.asJSON:
		return controls.PrintJSON(s, classes, func(c school.ClassSummary) classJSON {
			return classJSON{c.Name, c.Code, c.Students, !c.HideRankings, !c.NoChat, !c.NoEnrol, c.Owner, c.SharedWith, c.Archived}
		})
	case len(classes) == 0:
		s.Print(styled.Text(styled.Normal, "There are no classes yet. Type class new NAME to make one."))
		return nil
	}
	onOff := map[bool]string{true: "on", false: "off"}
	table := []styled.Line{controls.Heading("Class", "Code", "Students", "Rankings", "Chat", "Enrol")}
	for _, c := range classes {
		table = append(table, styled.Text(styled.Normal, c.Name).And(styled.Key, c.Code).And(styled.Normal, strconv.Itoa(c.Students)).
			And(styled.Normal, onOff[!c.HideRankings]).And(styled.Normal, onOff[!c.NoChat]).And(styled.Normal, onOff[!c.NoEnrol]))
	}
	s.Print(append(styled.Table(table), sc.classNotes(classes)...)...)
	return nil
}

func (sc *Screens) setClass(s *session.Session, r classRequest) error {
	setting, value := strings.ToLower(r.args[0]), strings.ToLower(r.args[1])
	service := sc.services.School
	set, known := map[string]func(context.Context, access.Actor, school.Class, bool) error{
		"rankings": service.SetRankings, "chat": service.SetChat, "enrol": service.SetEnrolment,
	}[setting]
	if !known || (value != "on" && value != "off") {
		s.Warn("The settings are rankings, chat and enrol, and each is on or off.")
		return session.ErrUsage
	}
	err := set(s.Context(), sc.actor(), r.class, value == "on")
	if err == nil {
		s.Print(styled.Textf(styled.Good, "%s now has %s %s.", r.class.Name, setting, value))
	}
	return err
}

func (sc *Screens) replaceCode(s *session.Session, r classRequest) error {
	code, err := sc.services.School.ReplaceCode(s.Context(), sc.actor(), r.class)
	if err == nil {
		r.class.Code = code
		s.Print(styled.Textf(styled.Good, "The old code for %s no longer works.", r.class.Name), enrolAdvice(r.class))
	}
	return err
}

func (sc *Screens) deleteClass(s *session.Session, r classRequest) error {
	if !r.yes {
		return safe.Errorf("That deletes the list of students, the assignments and any handed-in programs, but no player. To go ahead: class delete %s --yes", r.class.Name)
	}
	err := sc.services.School.DeleteClass(s.Context(), sc.actor(), r.class)
	if err == nil {
		s.Print(styled.Text(styled.Good, school.DescribeDeletion(r.class)))
	}
	return err
}
