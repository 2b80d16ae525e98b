package grading

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// Has reports whether a path, from the program's folder, names one of its files.
func (p Program) Has(name string) bool {
	return slices.ContainsFunc(p.Files, func(f File) bool { return f.Name == path.Clean(name) })
}

// checkCommand returns a [safe.Error] if the program has a command that could work on no grader.
func (p Program) checkCommand() error {
	fault := p.commandFault()
	if fault == "" {
		return nil
	}
	language, err := Program{Files: p.Files}.Language()
	if err == nil && !slices.ContainsFunc(p.Files, func(f File) bool { return !f.isSource() }) {
		return safe.Errorf("%s A program in %s needs no command, so you can leave out -- and all that follows it.", fault, language)
	}
	return fault
}

// absolutePath matches the start of such a path on any system, once its slashes all lean forward.
var absolutePath = regexp.MustCompile(`^([A-Za-z]:)?/`)

func (p Program) commandFault() safe.Error {
	if len(p.Command) == 0 {
		return ""
	}
	for _, word := range p.Command {
		slashed := strings.ReplaceAll(word, `\`, "/")
		// A script for sh -c, such as "/usr/bin/node ./bot.js", is not one path.
		if !absolutePath.MatchString(slashed) || strings.Contains(slashed, " ./") {
			continue
		}
		for _, f := range p.Files {
			if strings.HasSuffix(slashed, "/"+f.Name) {
				return safe.Errorf("%q is a path on your own machine, which the grader does not have. Write %s in its place.", styled.Shorten(word, 60), f.Name)
			}
		}
	}
	switch first := p.Command[0]; {
	case p.Has(first):
		return ""
	case strings.Contains(first, " "):
		return safe.Errorf("The command's first word, %q, has a space in it. Do not put quotes around the whole command.", styled.Shorten(first, 60))
	case strings.ContainsAny(first, `/\`) && !path.IsAbs(first):
		return safe.Errorf("The command starts with %q, which is not among the files.", styled.Shorten(first, 60))
	}
	return ""
}
