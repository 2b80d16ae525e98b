package toolchain

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"warren/internal/client/grade/sandbox"
	"warren/internal/play/grading"
)

type language struct {
	// trial is a script that builds and runs a program of ours. A compiler that is only half installed then
	// is not mistaken for a student's error. What it leaves in the output folder is shared with every build.
	trial         string
	debianPackage string
	steps         func(grading.Program) (steps, error)
}

// steps are the commands for one program. What build leaves in the output folder is in builtDir for run.
type steps struct {
	build, run []string
	// sought is the student's own command, if all that build does is to look for it on the machine.
	sought string
	// missing, if set, returns a [*MissingError] if the build shows that the machine lacks something.
	missing func(sandbox.Outcome) error
}

var languages = map[grading.Language]language{
	grading.Python: {debianPackage: "python3", steps: pythonSteps, trial: `python3 -c 'import json'`},
	grading.CPP: {debianPackage: "g++", steps: cppSteps,
		trial: `printf '#include <cstdio>\nint main() {}' >a.cpp && ` + compileCPP + ` a.cpp && ./a.out`},
	grading.Java: {debianPackage: "default-jdk-headless", steps: javaSteps,
		trial: `echo 'class A { public static void main(String[] a) {} }' >A.java && ` + compileJava + ` A.java && ` + runJava + ` A`},
	grading.Go:  {debianPackage: "golang-go", steps: goSteps, trial: goTrial},
	grading.Own: {steps: ownSteps},
}

const (
	executable = "program"
	compileCPP = "g++ -std=gnu++2a -O2 -pthread -I."
	// Left alone, Java would size its heap and its threads for the whole machine.
	compileJava = "javac -J-Xmx640m -J-XX:+UseSerialGC -J-XX:ActiveProcessorCount=1 -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -proc:none"
	runJava     = "java -Xmx384m -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:-UsePerfData"
)

// shell returns a command that runs a script, with the arguments as $1 and so on.
func shell(script string, args ...string) []string {
	return append([]string{"/bin/sh", "-c", script, "sh"}, args...)
}

// fileArguments returns the files' names in a form that a compiler cannot take for options.
func fileArguments(files []grading.File) []string {
	var names []string
	for _, file := range files {
		names = append(names, "./"+file.Name)
	}
	return names
}

// checkPython reports a syntax error once, as a failed build, and not as a crash on every level.
const checkPython = `import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")`

func pythonSteps(program grading.Program) (steps, error) {
	entry, err := program.Entry()
	return steps{build: []string{"python3", "-I", "-S", "-c", checkPython, entry}, run: []string{"python3", "./" + entry}}, err
}

func cppSteps(program grading.Program) (steps, error) {
	// A source file that another includes would be defined twice if it were compiled too.
	sources := slices.DeleteFunc(program.Sources(grading.CPP), func(source grading.File) bool {
		include := regexp.MustCompile(`(?m)^\s*#\s*include\s*"([^"\n]*/)?` + regexp.QuoteMeta(path.Base(source.Name)) + `"`)
		return slices.ContainsFunc(program.Files, func(f grading.File) bool { return include.Match(f.Runnable()) })
	})
	return steps{
		build: slices.Concat(strings.Fields(compileCPP), []string{"-o", path.Join(sandbox.OutDir, executable)}, fileArguments(sources)),
		run:   []string{path.Join(builtDir, executable)},
	}, nil
}

func javaSteps(program grading.Program) (steps, error) {
	class, err := program.Entry()
	return steps{
		build: slices.Concat(strings.Fields(compileJava), []string{"-d", sandbox.OutDir}, fileArguments(program.Sources(grading.Java))),
		run:   append(strings.Fields(runJava), "-cp", builtDir+":.", class),
	}, err
}

// ownSteps builds nothing, and only looks for a command that is not among the student's files.
func ownSteps(program grading.Program) (steps, error) {
	command := program.Command[0]
	if program.Has(command) {
		return steps{build: shell("true"), run: append([]string{"./" + path.Clean(command)}, program.Command[1:]...)}, nil
	}
	return steps{build: shell(findCommand, command), run: program.Command, sought: command}, nil
}

const findCommand = `command -v -- "$1" >/dev/null || {
	printf 'The command "%s" is not installed on the machine that grades.\n' "$1"
	echo 'A program in Python, C++, Java or Go needs no command: hand it in again without one.'
	echo 'For another language, check the command, or ask your teacher to install it.'
	exit 1
}`
