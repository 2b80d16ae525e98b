package student

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"warren/internal/app/school"
	"warren/internal/play/grading"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// ProgramCommands hand in a program, and show its results. None has an Allowed function,
// because a refused submit must still take its file out of the input.
var ProgramCommands = []controls.Command[*Screens]{
	{Name: "submit", Args: "TASK FILENAME", Summary: "Hand in a program, which is read from the input", Run: (*Screens).submit},
	{Name: "handins", Args: "[TASK] [--json]", Summary: "List the versions that you have handed in", Run: (*Screens).listHandIns},
	{Name: "result", Args: "TASK [VERSION] [--json]", Summary: "Show how your program did", Run: (*Screens).showResult},
}

// bundleOption takes the place of a file's name when the input is a [grading.Program] in JSON.
const bundleOption = "--bundle"

const nothingHandedIn = "Nothing was handed in. "

func (sc *Screens) submit(s *session.Session, args []string) error {
	err := sc.handIn(s, args)
	if reason, refused := safe.As(err); refused {
		return errors.Join(nothingHandedIn+reason, err)
	}
	return err
}

func (sc *Screens) handIn(s *session.Session, args []string) error {
	if len(args) > 0 && controls.FormsOf(s).ShowsForms() { // the form asks for the file's name
		return sc.openProgramForm(s, args[0], baseName(strings.Join(args[1:], " ")))
	}
	if len(args) < 2 {
		s.SkipFile()
		return errors.Join(safe.Error("Give both the task and the file's name."), session.ErrUsage)
	}
	task, name := args[0], baseName(strings.Join(args[1:], " "))
	err := sc.services.School.CheckSubmit(s.Context(), sc.player.Actor(), task)
	if err == nil && name != bundleOption {
		err = grading.CheckOnlyFile(name)
	}
	if err != nil {
		s.SkipFile()
		return err
	}
	program, err := readProgram(s, name)
	if err != nil {
		return err
	}
	return sc.submitProgram(s, task, program)
}

func (sc *Screens) submitProgram(s *session.Session, task string, program grading.Program) error {
	receipt, err := sc.services.School.Submit(s.Context(), sc.player.Actor(), task, program)
	if err == nil {
		printReceipt(s, receipt)
	}
	return err
}

// baseName drops the folders from a path on any system, such as the .\ that PowerShell puts before a name.
func baseName(path string) string {
	return strings.Trim(path[strings.LastIndexAny(path, `/\`)+1:], `"'`)
}

func readProgram(s *session.Session, name string) (grading.Program, error) {
	if name != bundleOption {
		content, err := s.ReadFile(grading.MaxBytes)
		return grading.Program{Files: []grading.File{{Name: name, Content: content}}}, err
	}
	data, err := s.ReadFile(grading.MaxBundle)
	if err != nil {
		return grading.Program{}, err
	}
	return grading.ParseBundle(data)
}

func printReceipt(s *session.Session, r school.Receipt) {
	s.Print(styled.Textf(styled.Good, "Handed in version %d of %s for %s.", r.Version, r.Task, r.Class),
		styled.Text(styled.Normal, "Received "+controls.DescribeHandIn(r.HandIn)+"."))
	role, verdict := styled.Normal, "It is on time, and is the version that counts."
	if r.Late {
		role, verdict = styled.Warning, "It is late: it was due "+school.FormatTime(r.Due)+". "
		if r.Counts {
			verdict += fmt.Sprintf("It is the version that counts, for %d%% of the points that it scores.", r.LatePercent)
		} else {
			verdict += fmt.Sprintf("Version %d was on time, and still counts.", r.CountingVersion)
		}
	}
	result := "result " + r.SubmitAs
	s.Print(styled.Text(role, verdict),
		styled.Text(styled.Normal, "It is waiting to be graded. "+controls.Wording(s, "To see how it did, type: ", "See how it did: ")).And(styled.Key, result).Offering(result))
}

func (sc *Screens) listHandIns(s *session.Session, args []string) error {
	words, asJSON, err := controls.ParseListing(args)
	if err != nil || len(words) > 1 {
		return cmp.Or(err, session.ErrUsage)
	}
	list, err := sc.services.School.OwnHandIns(s.Context(), sc.player.Actor(), strings.Join(words, ""))
	switch {
	case err != nil:
		return err
	case asJSON:
		return session.PrintJSON(s, list)
	case len(list) == 0:
		s.Print(styled.Text(styled.Normal, "You have handed in nothing. Type tasks to see what is set."))
		return nil
	}
	s.Print(controls.HandInTable(list, []string{"Class", "Task"}, func(h school.HandIn) styled.Line {
		return styled.Text(styled.Normal, h.Class).And(styled.Key, h.Task)
	})...)
	s.Print(styled.Text(styled.Quiet, "Type result TASK for your latest version in full, or result TASK VERSION for another."))
	return nil
}

func (sc *Screens) showResult(s *session.Session, args []string) error {
	words, asJSON, err := controls.ParseListing(args)
	if err != nil || len(words) < 1 || len(words) > 2 {
		return cmp.Or(err, session.ErrUsage)
	}
	version := 0
	if len(words) == 2 {
		if version, err = strconv.Atoi(words[1]); err != nil || version < 1 {
			return session.ErrUsage
		}
	}
	h, err := sc.services.School.OwnResult(s.Context(), sc.player.Actor(), words[0], version)
	switch {
	case err != nil:
		return err
	case asJSON:
		return session.PrintJSON(s, []school.HandIn{h})
	}
	controls.PrintResult(s, h)
	return nil
}
