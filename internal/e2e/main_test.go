package e2e

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const mainPackage = "warren/cmd/warren"

var (
	// programPath is the warren program that TestMain built. Tests get it from program.
	programPath string
	// sourcePaths are the files and folders that the program was built from.
	sourcePaths []string
)

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// buildAndRun builds the program in a temporary folder, and runs the tests.
// If it returns nil, the exit status is the one that m.Run returned.
func buildAndRun(m *testing.M) error {
	folder, err := os.MkdirTemp("", "warren-e2e")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)

	started := time.Now()
	if sourcePaths, err = listSources(); err != nil {
		return err
	}
	// WARREN_TEST_PROGRAM names another build to test, such as the last release. That shows
	// whether a new test fails without its fix.
	if programPath = os.Getenv("WARREN_TEST_PROGRAM"); programPath != "" {
		m.Run()
		return nil
	}
	if _, err := runGo("build", "-buildvcs=false", fmt.Sprint("-race=", raceDetectorIsOn()), "-o", folder, mainPackage); err != nil {
		return err
	}
	if programPath, err = exec.LookPath(filepath.Join(folder, "warren")); err != nil {
		return err
	}
	// Without this, the race detector makes each process sleep for a second as it exits.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		return err
	}
	m.Run()
	return checkSourcesUnchanged(started)
}

func raceDetectorIsOn() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func runGo(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(output), nil
}

// listSources returns go.mod, and the folders and files of the program's packages in this module.
func listSources() ([]string, error) {
	const format = `{{if and .Module .Module.Main}}{{println .Module.GoMod}}` +
		`{{range .GoFiles}}{{$.Dir}}/{{println .}}{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{println .}}{{end}}{{end}}`
	output, err := runGo("list", "-buildvcs=false", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	var paths []string
	for line := range strings.Lines(output) {
		path := filepath.Clean(strings.TrimSpace(line))
		paths = append(paths, path)
		if filepath.Base(path) != "go.mod" {
			paths = append(paths, filepath.Dir(path)) // a folder's time changes when a file is added
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// program returns the path of the warren program.
//
// It also looks at each of the program's source files. The go command reuses a cached
// result until a file that a test looked at changes, and it does not see what TestMain does.
func program() string {
	statSourcesOnce()
	return programPath
}

var statSourcesOnce = sync.OnceFunc(func() {
	for _, path := range sourcePaths {
		_, _ = os.Stat(path) // only the call matters
	}
})

// checkSourcesUnchanged returns an error if the source was edited during a run whose
// result may be cached. The go command would take the result to be that of the new source.
func checkSourcesUnchanged(since time.Time) error {
	if mayBeCached := flag.Lookup("test.testlogfile").Value.String() != ""; !mayBeCached {
		return nil
	}
	for _, path := range sourcePaths {
		if info, err := os.Stat(path); err != nil || info.ModTime().After(since) {
			return fmt.Errorf("%s changed while the tests ran: run them again, or use -count=1 to allow this", path)
		}
	}
	return nil
}
