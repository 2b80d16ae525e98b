package grading

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// A Language says how a program is built and run.
type Language string

// The languages. Own is any program that comes with its own command.
const (
	Python Language = "Python"
	CPP    Language = "C++"
	Java   Language = "Java"
	Go     Language = "Go"
	Own    Language = "its own command"
)

// sourceLanguages maps the ending of a source file's name to its language.
var sourceLanguages = map[string]Language{".py": Python, ".cpp": CPP, ".cc": CPP, ".cxx": CPP, ".java": Java, ".go": Go}

// Language returns the language of a program's source files, or [Own] if it has a command.
func (p Program) Language() (Language, error) {
	if len(p.Command) > 0 {
		return Own, nil
	}
	var found []string
	for _, f := range p.Files {
		if language, known := sourceLanguages[path.Ext(f.Name)]; known && !slices.Contains(found, string(language)) {
			found = append(found, string(language))
		}
	}
	switch len(found) {
	case 0:
		return "", safe.Error("No file's name ends in .py, .cpp, .java or .go, in small letters. For another language, use warren submit, and give the command after --.")
	case 1:
		return Language(found[0]), nil
	}
	return "", safe.Errorf("The files are in %s. Hand in one language. To mix them, use warren submit, and give the command after --.", styled.List(found, "and"))
}

// Sources returns the program's source files in one language, without any headers or data.
func (p Program) Sources(language Language) []File {
	return slices.DeleteFunc(slices.Clone(p.Files), func(f File) bool { return sourceLanguages[path.Ext(f.Name)] != language })
}

// Entry returns where a program starts: the name of a file for Python, and the full name of
// a class for Java. It is empty for the other languages.
func (p Program) Entry() (string, error) {
	language, err := p.Language()
	switch language {
	case Python:
		return pythonEntry(p.Sources(Python))
	case Java:
		return javaEntry(p.Sources(Java))
	default:
		return "", err
	}
}

var pythonMain = regexp.MustCompile(`(?m)^if\s*\(?\s*__name__\s*==`)

func pythonEntry(sources []File) (string, error) {
	entry, found := onlyMatch(sources,
		func(File) bool { return true },
		func(f File) bool { return path.Base(f.Name) == "main.py" },
		func(f File) bool { return path.Base(f.Name) == "bot.py" },
		func(f File) bool { return pythonMain.Match(f.Runnable()) })
	if !found {
		return "", safe.Error("It is not clear which Python file to run. Call it main.py.")
	}
	return entry.Name, nil
}

// onlyMatch returns the file that is picked by the first test to pick exactly one.
func onlyMatch(files []File, tests ...func(File) bool) (File, bool) {
	for _, test := range tests {
		if matches := slices.DeleteFunc(slices.Clone(files), func(f File) bool { return !test(f) }); len(matches) == 1 {
			return matches[0], true
		}
	}
	return File{}, false
}

var (
	// javaText matches comments and literals, in which anything may look like code.
	javaText    = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	javaPackage = regexp.MustCompile(`\bpackage\s+([\pL\pN_$.]+)\s*;`)
	javaOutline = regexp.MustCompile(`[{}]|\bpublic\s|\b(?:class|interface|enum|record)\s+([\pL_$][\pL\pM\pN_$]*)|\bvoid\s+main\s*\(`)
)

func javaEntry(sources []File) (string, error) {
	var classes []string
	for _, f := range sources {
		withMain, public := outerClasses(f)
		if public != "" && public+".java" != path.Base(f.Name) {
			return "", safe.Errorf("%s holds the public class %s, so Java needs the file to be called %[2]s.java.", f.Name, styled.Shorten(public, maxNameBytes))
		}
		classes = append(classes, withMain...)
	}
	if len(classes) == 0 {
		return "", safe.Error("No Java class has a main method. Add public static void main(String[] args) to a class that is not inside another.")
	}
	if len(classes) == 1 {
		return classes[0], nil
	}
	for _, preferred := range []string{".Main", ".Bot"} {
		if i := slices.IndexFunc(classes, func(class string) bool { return strings.HasSuffix("."+class, preferred) }); i >= 0 {
			return classes[i], nil
		}
	}
	return "", safe.Error("Several Java classes have a main method. Call the one to run Main.")
}

// outerClasses looks at a Java file's outermost classes. It returns the full names of those that have
// a main method, and the short name of the one that is public, if any is.
func outerClasses(f File) (withMain []string, public string) {
	code := javaText.ReplaceAllString(string(f.Runnable()), " ")
	prefix, class, depth, afterPublic := "", "", 0, false
	if match := javaPackage.FindStringSubmatch(code); match != nil {
		prefix = match[1] + "."
	}
	for _, match := range javaOutline.FindAllStringSubmatch(code, -1) {
		switch {
		case match[0] == "{":
			depth++
		case match[0] == "}":
			depth--
		case match[1] != "" && depth == 0:
			class = prefix + match[1]
			if afterPublic {
				public = match[1]
			}
		case strings.HasPrefix(match[0], "void") && depth <= 1 && class != "" && !slices.Contains(withMain, class):
			withMain = append(withMain, class)
		}
		afterPublic = strings.HasPrefix(match[0], "public")
	}
	return withMain, public
}
