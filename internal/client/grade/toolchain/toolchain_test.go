//go:build linux

package toolchain

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"warren/internal/client/grade/sandbox"
	"warren/internal/play/grading"
	"warren/internal/testkit/playtest"
)

type files map[string]string

func (f files) program(command ...string) grading.Program {
	program := grading.Program{Command: command}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		program.Files = append(program.Files, grading.File{Name: name, Content: []byte(f[name])})
	}
	return program
}

// newBuilder requires the tools to be where a sandbox looks for them.
func newBuilder(t *testing.T, tools ...string) *Builder {
	t.Helper()
	t.Setenv("PATH", sandbox.SearchPath)
	for _, tool := range append(tools, "bwrap") {
		_, err := exec.LookPath(tool)
		playtest.Require(t, err)
	}
	b, err := New(t.Context())
	playtest.Check(t, err)
	t.Cleanup(func() { playtest.Check(t, b.Close()) })
	return b
}

func build(t *testing.T, b *Builder, program grading.Program) *Build {
	t.Helper()
	built, err := b.Build(t.Context(), program)
	playtest.Check(t, err)
	t.Cleanup(func() { playtest.Check(t, built.Close()) })
	return built
}

// expectMove builds a program, gives it one frame, and requires it to move east while its input is still open.
func expectMove(t *testing.T, b *Builder, program grading.Program) {
	t.Helper()
	built := build(t, b, program)
	if !built.OK {
		t.Fatalf("%s was not built: %s", program.Files[0].Name, built.Output)
	}
	var stderr strings.Builder
	p, err := built.Start(t.Context(), &stderr)
	playtest.Check(t, err)
	_, _ = io.WriteString(p.Stdin, `{"event":"start","status":"playing","row":1,"column":1,"exits":["e"]}`+"\n") // the program may have ended
	move, _ := bufio.NewReader(p.Stdout).ReadString('\n')
	p.Close()
	if result, err := p.Wait(); move != "e\n" || result.Failure != "" || err != nil {
		t.Errorf("%s printed %q and %q, and ended with %+v, %v", program.Files[0].Name, move, &stderr, result, err)
	}
}

func expectFailure(t *testing.T, b *Builder, program grading.Program, want string) {
	t.Helper()
	if built := build(t, b, program); built.OK || !strings.Contains(built.Output, want) {
		t.Errorf("built is %v, with the output %q; want a failure with %q", built.OK, built.Output, want)
	}
}

func starter(t *testing.T, name string) grading.Program {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("../../../../examples/bots", name))
	playtest.Check(t, err)
	return files{name: string(content)}.program()
}

func TestPython(t *testing.T) {
	b := newBuilder(t, "python3")
	expectMove(t, b, starter(t, "bot.py"))
	expectMove(t, b, files{
		"main.py":    "\uFEFFfrom lib.way import way\r\nopen('log', 'w').write('x')\r\nprint(way, flush=True)\r\n",
		"lib/way.py": "way = open('way.txt').read()", "way.txt": "e", "unused.py": "def (",
	}.program())
	expectFailure(t, b, files{"bot.py": "x = 1\ndef ("}.program(), "line 2")
}

func TestCPP(t *testing.T) {
	b := newBuilder(t, "g++")
	expectMove(t, b, starter(t, "bot.cpp"))
	expectMove(t, b, files{
		"main.cpp":      "#include <cstdio>\n#include \"way.h\"\n#include \"say.cpp\"\nint main() { say(way()); }",
		"say.cpp":       "void say(const char* s) { puts(s); }",
		"way.h":         "const char* way();",
		"lib/my way.cc": "#include \"way.h\"\nconst char* way() { return \"e\"; }",
	}.program())
	key := filepath.Join(t.TempDir(), "key")
	playtest.Check(t, errors.Join(os.WriteFile(key, []byte("int main() {}"), 0o644), os.Chmod(filepath.Dir(filepath.Dir(key)), 0o755)))
	expectFailure(t, b, files{"a.cpp": fmt.Sprintf("#include %q", key)}.program(), "No such file")
	// The object file would be twice as large as a build may write.
	expectFailure(t, b, files{"a.cpp": fmt.Sprintf("char a[%d] = {1}; int main() {}", 2*BuildLimits.Disk)}.program(), "The build was stopped")
}

func TestJava(t *testing.T) {
	b := newBuilder(t, "javac")
	expectMove(t, b, starter(t, "Bot.java"))
	expectMove(t, b, files{
		"Bot.java": "package edu.maze; import edu.maze.lib.Way;\n" +
			"public class Bot { public static void main(String[] é) { var use = new byte[200 << 20]; System.out.println(Way.get()); } }",
		"src/Way.java": `package edu.maze.lib; import java.nio.file.*;
			public class Way { public static String get() {
				try { return Files.readString(Path.of("way.txt")); } catch (Exception e) { return e.toString(); } } }`,
		"way.txt": "e",
	}.program())
	expectFailure(t, b, files{"A.java": "class A { public static void main(String[] a) { int x = y; } }"}.program(), "A.java:1")
}

func TestGo(t *testing.T) {
	b := newBuilder(t, "go")
	expectMove(t, b, starter(t, "bot.go"))
	expectMove(t, b, files{
		"go.mod":          "module bot\ngo 1.18\n",
		"cmd/bot/main.go": `package main; import "bot/way"; func main() { say(way.Way) }`,
		"cmd/bot/say.go":  `package main; import "fmt"; func say(s string) { fmt.Println(s) }`,
		"way/way.go":      "package way\nimport _ \"embed\"\n//go:embed way.txt\nvar Way string",
		"way/way.txt":     "e",
	}.program())
	expectFailure(t, b, files{"a.go": "package main\nfunc main() { x }"}.program(), "a.go:2")
	expectFailure(t, b, files{"a.go": "package bot"}.program(), "package main")
	_, err := b.Build(t.Context(), files{"go.mod": "module bot\ngo 1.999.0\n", "a.go": "package main; func main() {}"}.program())
	if _, missing := errors.AsType[*MissingError](err); !missing {
		t.Errorf("a later Go: got %v", err)
	}

	// A build finds the standard library compiled, and cannot change it.
	program := starter(t, "bot.go")
	const script = `! find ` + sharedDir + ` -writable | grep . && GOFLAGS=-v exec "$@"`
	steps, err := goSteps(program)
	playtest.Check(t, err)
	steps.build = shell(script, steps.build...)
	built, err := b.build(t.Context(), program, steps, b.trials[grading.Go].shared)
	playtest.Check(t, err)
	if !built.OK || built.Output != "command-line-arguments\n" {
		t.Errorf("built is %v, and it compiled %q", built.OK, built.Output)
	}
}

func TestOwnCommand(t *testing.T) {
	b := newBuilder(t)
	script := files{"run": "#!/bin/sh\r\necho \"$1\"\r\n"}
	expectMove(t, b, script.program("./run", "e"))
	expectMove(t, b, script.program("run", "e"))
	expectMove(t, b, script.program("sh", "run", "e"))
	for _, command := range []string{"no-such-interpreter", "/no/such/interpreter"} {
		expectFailure(t, b, script.program(command, "run"), `The command "`+command+`" is not installed`)
	}
}

func TestAMissingCompilerIsNotTheStudentsFault(t *testing.T) {
	b := newBuilder(t)
	installed := languages[grading.CPP]
	defer func() { languages[grading.CPP] = installed }()
	absent := installed
	absent.trial = strings.ReplaceAll(absent.trial, "g++", "no-such-compiler")
	languages[grading.CPP] = absent
	for range 2 {
		_, err := b.Build(t.Context(), starter(t, "bot.cpp"))
		if _, missing := errors.AsType[*MissingError](err); !missing || !strings.Contains(err.Error(), "apt install g++") {
			t.Errorf("got %v", err)
		}
	}
}
