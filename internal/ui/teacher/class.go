package teacher

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"warren/internal/app/presence"
	"warren/internal/app/school/roster"
	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

var classCommands = []command{{"class", "[ACTION NAME ...]", "Make classes and import rosters; class help says how", (*Desk).runClassAction}}

// A classAction is a word that may follow class.
type classAction struct {
	// args has a word for each argument. The first, if any, is the class.
	name, args, flag, summary string
	run                       func(*Desk, *session.Session, classRequest) error
}

type classRequest struct {
	class                store.Class
	args                 []string // after the class
	asJSON, yes, isReset bool
}

var classActions = []classAction{
	{"list", "", "[--json]", "List the classes", (*Desk).listClasses},
	{"new", "NAME", "", "Make a class", (*Desk).newClass},
	{"show", "NAME", "[--json]", "List its students", (*Desk).showClass},
	{"add", "NAME PLAYER", "", "Put a player in it", (*Desk).addStudent},
	{"drop", "NAME PLAYER", "", "Take a player out of it", (*Desk).dropStudent},
	{"set", "NAME rankings|chat on|off", "", "Change a setting", (*Desk).setClass},
	{"code", "NAME", "", "Replace its enrol code", (*Desk).replaceCode},
	{"delete", "NAME", "--yes", "Delete it, and keep its players", (*Desk).deleteClass},
	{"import", "NAME FILE", "[--json]", "Add the students of a roster", (*Desk).importRoster},
	{"slips", "NAME", "--reset [--json]", "Replace every pass", (*Desk).resetSlips},
}

func (a *classAction) usage() string {
	return strings.Join(strings.Fields("class "+a.name+" "+a.args+" "+a.flag), " ")
}

func (d *Desk) runClassAction(s *session.Session, args []string) error {
	var r classRequest
	flags := controls.NewFlags()
	flags.BoolVar(&r.asJSON, "json", false, "")
	flags.BoolVar(&r.yes, "yes", false, "")
	flags.BoolVar(&r.isReset, "reset", false, "")
	args, err := controls.Parse(flags, args)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"list"}
	}
	word, args := strings.ToLower(args[0]), args[1:]
	i := slices.IndexFunc(classActions, func(a classAction) bool { return a.name == word })
	if word == "help" {
		printClassHelp(s)
		return nil
	} else if i < 0 {
		return session.ErrUsage
	}
	action := &classActions[i]
	// A downloaded roster often has spaces in its name.
	if word == "import" && len(args) > 2 {
		args = []string{args[0], strings.Join(args[1:], " ")}
	}
	if len(args) != len(strings.Fields(action.args)) {
		s.Warn("Type " + action.usage() + ", with one word for each argument.")
		return session.ErrUsage
	}
	if word == "new" {
		r.class.Name = args[0]
	} else if len(args) > 0 {
		if r.class, err = d.class(s.Context(), args[0]); err != nil {
			return err
		}
		r.args = args[1:]
	}
	return action.run(d, s, r)
}

func printClassHelp(s *session.Session) {
	rows := make([]styled.Line, len(classActions))
	for i := range classActions {
		rows[i] = styled.Text(styled.Key, classActions[i].usage()).And(styled.Normal, classActions[i].summary)
	}
	s.Print(styled.Table(rows)...)
}

// classNameShape also keeps a name fit to begin a file's.
var classNameShape = regexp.MustCompile(`^[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd}_.-]{0,29}$`)

func (d *Desk) newClass(s *session.Session, r classRequest) error {
	if !classNameShape.MatchString(r.class.Name) {
		return safe.Error("A class's name is one word of up to 30 letters and digits. It may also hold - _ . after the first.")
	}
	class := store.Class{ID: attempt.NewID(), Name: r.class.Name, Code: roster.NewCode()}
	if err := d.Store.AddClass(s.Context(), class); errors.Is(err, store.ErrTaken) {
		return safe.Errorf("There is a class called %s already.", class.Name)
	} else if err != nil {
		return err
	}
	s.Print(styled.Textf(styled.Good, "Made the class %s.", class.Name), enrolAdvice(class.Code))
	return nil
}

func enrolAdvice(code string) styled.Line {
	return styled.Text(styled.Normal, "Students join with: ").And(styled.Key, "enrol "+code)
}

func (d *Desk) listClasses(s *session.Session, r classRequest) error {
	type row struct {
		Name     string `json:"name"`
		Code     string `json:"code"`
		Students int    `json:"students"`
		Rankings bool   `json:"rankings"`
		Chat     bool   `json:"chat"`
	}
	classes, err := d.Store.Classes(s.Context())
	if err != nil {
		return err
	}
	rows, table := []row{}, []styled.Line{controls.Heading("Class", "Code", "Students", "Rankings", "Chat")}
	setting := map[bool]string{true: "on", false: "off"}
	for _, c := range classes {
		students, err := d.Store.Students(s.Context(), c.ID)
		if err != nil {
			return err
		}
		rows = append(rows, row{c.Name, c.Code, len(students), !c.HideRankings, !c.NoChat})
		table = append(table, styled.Text(styled.Normal, c.Name).And(styled.Key, c.Code).And(styled.Normal, strconv.Itoa(len(students))).
			And(styled.Normal, setting[!c.HideRankings]).And(styled.Normal, setting[!c.NoChat]))
	}
	switch {
	case r.asJSON:
		return session.PrintJSON(s, rows)
	case len(rows) == 0:
		s.Print(styled.Text(styled.Normal, "There are no classes yet. Type class new NAME to make one."))
	default:
		s.Print(styled.Table(table)...)
	}
	return nil
}

func (d *Desk) setClass(s *session.Session, r classRequest) error {
	setting, value := strings.ToLower(r.args[0]), strings.ToLower(r.args[1])
	set := d.Store.SetClassChat
	if setting == "rankings" {
		set = d.Store.SetClassRankings
	}
	if (setting != "rankings" && setting != "chat") || (value != "on" && value != "off") {
		s.Warn("The settings are rankings and chat, and each is on or off.")
		return session.ErrUsage
	}
	if err := set(s.Context(), r.class.ID, value == "on"); err != nil {
		return err
	}
	d.Visits.Send(s.Context(), presence.Order{Kind: presence.Reload, ClassID: r.class.ID})
	s.Print(styled.Textf(styled.Good, "%s now has %s %s.", r.class.Name, setting, value))
	return nil
}

func (d *Desk) replaceCode(s *session.Session, r classRequest) error {
	code := roster.NewCode()
	if err := d.Store.SetClassCode(s.Context(), r.class.ID, code); err != nil {
		return err
	}
	s.Print(styled.Textf(styled.Good, "The old code for %s no longer works.", r.class.Name), enrolAdvice(code))
	return nil
}

func (d *Desk) deleteClass(s *session.Session, r classRequest) error {
	if !r.yes {
		return safe.Errorf("That deletes the list of students and the assignments, but no player. To go ahead: class delete %s --yes", r.class.Name)
	}
	if err := d.Store.DeleteClass(s.Context(), r.class.ID); err != nil {
		return err
	}
	d.Visits.Send(s.Context(), presence.Order{Kind: presence.Reload, ClassID: r.class.ID})
	s.Print(styled.Textf(styled.Good, "Deleted the class %s. Its players keep their names and scores.", r.class.Name))
	return nil
}
