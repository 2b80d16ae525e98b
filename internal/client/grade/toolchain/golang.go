package toolchain

import (
	"fmt"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"warren/internal/client/grade/sandbox"
	"warren/internal/play/grading"
)

// goTrial also compiles the packages that most programs use, into a cache that no student's code has touched.
// Go fails if it cannot write trim.txt, so that file is not shared.
const goTrial = `export GOCACHE=` + sandbox.OutDir + ` &&
	go build bufio container/heap container/list encoding/json fmt image log math/rand os sort strings time &&
	echo 'package main; func main() {}' >a.go && go build a.go && ./a && rm -f "$GOCACHE/trim.txt"`

// goBuild gives the build a cache of its own, which starts as links to the shared, read-only one.
const goBuild = `export GOCACHE=/tmp/cache && cp -Rs ` + sharedDir + ` "$GOCACHE" &&
	cd "./$1" && shift && exec go build -o ` + sandbox.OutDir + "/" + executable + ` "$@"`

// goSteps names the files of the main package. That works with or without a go.mod,
// and for a file that is marked "go:build ignore", as the starter is.
func goSteps(program grading.Program) (steps, error) {
	sources := slices.DeleteFunc(program.Sources(grading.Go), func(f grading.File) bool { return strings.HasSuffix(f.Name, "_test.go") })
	folder := mainFolder(sources)
	args := []string{folder}
	for _, file := range sources {
		if path.Dir(file.Name) == folder {
			args = append(args, "./"+path.Base(file.Name))
		}
	}
	build := shell(goBuild, args...)
	if folder == "" {
		build = shell(`echo 'No Go file begins with "package main".'; exit 1`)
	}
	return steps{build: build, run: []string{path.Join(builtDir, executable)}, missing: goTooOld}, nil
}

// mainFolder returns the folder with the shortest name that holds a main package, or "" if none does.
func mainFolder(sources []grading.File) string {
	var folders []string
	for _, file := range sources {
		parsed, err := parser.ParseFile(token.NewFileSet(), file.Name, file.Runnable(), parser.PackageClauseOnly)
		if err == nil && parsed.Name.Name == "main" {
			folders = append(folders, path.Dir(file.Name))
		}
	}
	if len(folders) == 0 {
		return ""
	}
	return slices.MinFunc(folders, func(a, b string) int { return len(a) - len(b) })
}

// tooOld matches what Go says of a go.mod that asks for a later version: since Go 1.21, and before it.
var tooOld = regexp.MustCompile(`(?m)^go: \S*go\.mod requires go >= .*|^note: module requires Go .*|invalid go version '1\.\d+\.\d+': must match format 1\.23$`)

func goTooOld(outcome sandbox.Outcome) error {
	said := tooOld.FindString(outcome.Output)
	if said == "" || outcome.Succeeded() {
		return nil
	}
	return &MissingError{Tool: "a later version of Go", Advice: fmt.Sprintf("install one in /usr/local/go; the build said %.200q", said)}
}
