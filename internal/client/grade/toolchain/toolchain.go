// Package toolchain builds and runs students' programs, both in sandboxes.
package toolchain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"warren/internal/client/grade/sandbox"
	"warren/internal/play/grading"
)

// Where a sandbox shows a program's own files, what its build made, and what all builds in its language share.
const (
	sourceDir = "/program"
	builtDir  = "/built"
	sharedDir = "/shared"
)

// A MissingError means that this machine cannot build or run a program, whatever its
// student did. It is for the teacher to put right, and must not become a mark.
type MissingError struct {
	Tool   string
	Advice string
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("%s is missing or does not work in the sandbox: %s", e.Tool, e.Advice)
}

// A Builder builds programs. It is safe for concurrent use.
type Builder struct {
	sandbox *sandbox.Sandbox
	trials  map[grading.Language]*trial
}

// New tests the machine's confinement, and returns a Builder or an error that says what is missing.
// The private paths, such as the teacher's key and the folder for --save, must be out of programs' sight.
func New(ctx context.Context, private ...string) (*Builder, error) {
	box, err := sandbox.New(ctx, private...)
	if err != nil {
		return nil, err
	}
	b := &Builder{sandbox: box, trials: map[grading.Language]*trial{}}
	for name := range languages {
		b.trials[name] = &trial{}
	}
	return b, nil
}

// Close removes all that was built. Call it after the last program has ended.
func (b *Builder) Close() error { return b.sandbox.Close() }

// A Build is the result of building a program. It must be closed.
type Build struct {
	// OK is false if the program could not be built, through its own fault or for want of its own command.
	OK bool
	// Output is what the compiler said, in at most [grading.MaxOutput] bytes of UTF-8.
	Output string
	// NotInstalled is the program's own command, if the machine lacks it. That is most often
	// the student's mistake, so it is a failed build and not a [MissingError].
	NotInstalled string

	sandbox *sandbox.Sandbox
	run     sandbox.Command
}

// Build builds a program. An error, such as a [*MissingError], is never the student's fault.
func (b *Builder) Build(ctx context.Context, program grading.Program) (*Build, error) {
	if err := program.Check(); err != nil {
		return nil, fmt.Errorf("this grader cannot run the hand-in, and may be older than the server: %w", err)
	}
	name, err := program.Language()
	if err != nil {
		return nil, err
	}
	shared, err := b.prepare(ctx, name)
	if err != nil {
		return nil, err
	}
	steps, err := languages[name].steps(program)
	if err != nil {
		return nil, err
	}
	return b.build(ctx, program, steps, shared)
}

func (b *Builder) build(ctx context.Context, program grading.Program, steps steps, shared []sandbox.Mount) (_ *Build, err error) {
	var files []grading.File
	for _, file := range program.Files {
		files = append(files, grading.File{Name: file.Name, Content: file.Runnable()})
	}
	sources, err := b.sandbox.NewFolder(files)
	if err != nil {
		return nil, err
	}
	build := &Build{sandbox: b.sandbox, run: sandbox.Command{
		Args: steps.run, Env: environment, Limits: GameLimits,
		Mounts: []sandbox.Mount{{Folder: sources, At: sourceDir, Linked: true}},
	}}
	defer func() {
		if err != nil {
			build.Close()
		}
	}()
	outcome, err := b.sandbox.Run(ctx, sandbox.Command{
		// The compiler gets copies, because Go does not embed a link.
		Args: append(shell(`cp -R `+sourceDir+`/. . && exec "$@"`), steps.build...), Env: environment, Limits: BuildLimits,
		Mounts: append([]sandbox.Mount{{Folder: sources, At: sourceDir}}, shared...),
	})
	if err != nil {
		return nil, err
	}
	if steps.missing != nil {
		if err := steps.missing(outcome); err != nil {
			return nil, err
		}
	}
	build.OK, build.Output = outcome.Succeeded(), describe(outcome)
	if !build.OK {
		build.NotInstalled = steps.sought
	}
	if len(outcome.Files) > 0 {
		built, err := b.sandbox.NewFolder(outcome.Files)
		if err != nil {
			return nil, err
		}
		build.run.Mounts = append(build.run.Mounts, sandbox.Mount{Folder: built, At: builtDir})
	}
	return build, nil
}

// describe returns a build's output, after the limit that it broke if there is one.
func describe(outcome sandbox.Outcome) string {
	text := outcome.Output
	if outcome.Failure != "" {
		text = "The build was stopped, because " + outcome.Problem + ".\n" + text
	}
	return strings.ToValidUTF8(text[:min(len(text), grading.MaxOutput)], "?")
}

// Start runs the program in a fresh sandbox under [GameLimits], and copies its standard error to stderr.
// Several games of one build may run at once.
func (b *Build) Start(ctx context.Context, stderr io.Writer) (*sandbox.Process, error) {
	if !b.OK {
		return nil, errors.New("the program was not built")
	}
	return b.sandbox.Start(ctx, b.run, stderr)
}

// Close removes the program's files.
func (b *Build) Close() error {
	var err error
	for _, mount := range b.run.Mounts {
		err = errors.Join(err, mount.Folder.Remove())
	}
	return err
}
