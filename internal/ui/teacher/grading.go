package teacher

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"warren/internal/app/school"
	"warren/internal/play/grading"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

var gradingCommands = []command{
	{Name: "grading", Args: "list|result|source ...", Summary: "Show handed-in programs, their results and their files", Run: (*Screens).grading},
}

// A gradingAction is what follows the word grading. The last three are for warren grade.
type gradingAction struct {
	usage string
	run   func(sc *Screens, s *session.Session, words []string, asJSON bool) error
}

var gradingActions = []gradingAction{
	{"list CLASS TASK", (*Screens).listHandIns},
	{"result ID", (*Screens).showResult},
	{"source ID", (*Screens).showSource},
	{"work CLASS TASK", (*Screens).sendWork},
	{"program ID", (*Screens).sendProgram},
	{"report ID", (*Screens).takeReport},
}

// IsPoll reports whether the words of a command ask for grading work. A grader does so every few
// seconds, which must not fill the log.
func IsPoll(words []string) bool {
	return len(words) > 1 && strings.EqualFold(words[0], "grading") && strings.EqualFold(words[1], "work")
}

func (sc *Screens) grading(s *session.Session, args []string) error {
	words, asJSON, err := controls.ParseListing(args)
	for _, action := range gradingActions {
		if usage := strings.Fields(action.usage); err == nil && len(words) == len(usage) && strings.EqualFold(words[0], usage[0]) {
			return action.run(sc, s, words[1:], asJSON)
		}
	}
	return cmp.Or(err, errors.Join(safe.Error("Type grading list CLASS TASK, and then grading result ID or grading source ID."), session.ErrUsage))
}

func (sc *Screens) listHandIns(s *session.Session, words []string, asJSON bool) error {
	class, err := sc.findClass(s, words[0])
	if err != nil {
		return err
	}
	list, err := sc.services.School.ClassHandIns(s.Context(), sc.actor(), class, words[1])
	switch {
	case err != nil:
		return err
	case asJSON:
		return session.PrintJSON(s, list)
	case len(list) == 0:
		s.Print(styled.Text(styled.Normal, "Nobody has handed in a program yet."))
		return nil
	}
	s.Print(controls.HandInTable(list, []string{"ID", "Player"}, func(h school.HandIn) styled.Line {
		return styled.Text(styled.Key, h.ID).And(styled.Normal, h.Player)
	})...)
	s.Print(handInAdvice)
	return nil
}

var handInAdvice = styled.Text(styled.Quiet, "Type grading result ID for a hand-in's games and output, or grading source ID for its files.")

// printHandIns shows one student's versions, and the hidden games of the one that counts.
func printHandIns(s *session.Session, list []school.HandIn) {
	if len(list) == 0 {
		return
	}
	s.Print(controls.HandInTable(list, []string{"ID"}, func(h school.HandIn) styled.Line { return styled.Text(styled.Key, h.ID) })...)
	for _, h := range list {
		if h.Result != nil && len(h.Result.Hidden) > 0 {
			s.Print(styled.Textf(styled.Normal, "Version %d on the hidden levels:", h.Version))
			s.Print(controls.GameTable(h.Result.Hidden, false)...)
			s.Print(controls.Link(s, "Whoever has one of these IDs can watch at", "/replay/ID")...)
		}
	}
	s.Print(handInAdvice)
}

func (sc *Screens) showResult(s *session.Session, words []string, asJSON bool) error {
	h, err := sc.services.School.HandInResult(s.Context(), sc.actor(), words[0])
	switch {
	case err != nil:
		return err
	case asJSON:
		return session.PrintJSON(s, []school.HandIn{h})
	}
	controls.PrintResult(s, h)
	return nil
}

type sourceJSON struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (sc *Screens) showSource(s *session.Session, words []string, asJSON bool) error {
	program, err := sc.services.School.HandInProgram(s.Context(), sc.actor(), words[0])
	if err != nil {
		return err
	}
	if asJSON {
		return controls.PrintJSON(s, program.Files, func(f grading.File) sourceJSON { return sourceJSON{f.Name, string(f.Text())} })
	}
	controls.PrintQuoted(s, "Its command:", strings.Join(program.Command, " "))
	for _, f := range program.Files {
		if text := f.Readable(); text == "" {
			s.Print(styled.Textf(styled.Quiet, "%s is empty, or is not text.", f.Name))
		} else {
			controls.PrintQuoted(s, f.Name+":", text)
		}
	}
	return nil
}

// printMessage prints a message for a grader, as JSON on one line.
func printMessage[Message grading.Work | grading.Program | grading.Receipt](s *session.Session, message Message) error {
	text, err := json.Marshal(message)
	if err == nil {
		s.Print(styled.Text(styled.Data, string(text)))
	}
	return err
}

func (sc *Screens) sendWork(s *session.Session, words []string, _ bool) error {
	class, err := sc.findClass(s, words[0])
	if err != nil {
		return err
	}
	work, err := sc.services.School.GradingWork(s.Context(), sc.actor(), class, words[1])
	if err != nil {
		return err
	}
	return printMessage(s, work)
}

func (sc *Screens) sendProgram(s *session.Session, words []string, _ bool) error {
	program, err := sc.services.School.HandInProgram(s.Context(), sc.actor(), words[0])
	if err != nil {
		return err
	}
	return printMessage(s, program)
}

func (sc *Screens) takeReport(s *session.Session, words []string, _ bool) error {
	data, err := s.ReadFile(grading.MaxReport)
	if err != nil {
		return err
	}
	report, err := grading.ParseReport(data)
	if err != nil {
		return err
	}
	receipt, err := sc.services.School.Report(s.Context(), sc.actor(), words[0], report)
	if err != nil {
		return err
	}
	return printMessage(s, receipt)
}
