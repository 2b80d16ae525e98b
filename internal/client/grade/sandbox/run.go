package sandbox

import (
	"context"
	"errors"
	"io/fs"
	"path"

	"warren/internal/play/grading"
)

// An Outcome is what a command that was run to its end has left.
type Outcome struct {
	Result
	// Output is the start of what it printed on both streams, up to [grading.MaxOutput] bytes.
	Output string
	// Files holds what it left in [OutDir], if it succeeded.
	Files []grading.File
}

// Run runs a command with no input, to its end. An error is the machine's fault, and not the command's.
func (s *Sandbox) Run(ctx context.Context, c Command) (Outcome, error) {
	var output head
	c.Args = append([]string{"/bin/sh", "-c", `exec "$@" >&2`, "sh"}, c.Args...)
	p, err := s.Start(ctx, c, &output)
	if err != nil {
		return Outcome{}, err
	}
	defer p.Close()
	p.Stdin.Close()
	result, err := p.Wait()
	outcome := Outcome{Result: result, Output: string(output)}
	if err != nil || !result.Succeeded() {
		return outcome, err
	}
	out, err := fs.Sub(p.watcher.scratch.FS(), path.Base(OutDir))
	if err != nil {
		return outcome, err
	}
	outcome.Files, err = readFiles(out, c.Limits.Disk)
	if errors.Is(err, errTooLarge) {
		outcome.Failure, outcome.Problem = c.Limits.check(usage{Disk: c.Limits.Disk + 1})
		return outcome, nil
	}
	return outcome, err
}

// head keeps the first [grading.MaxOutput] bytes that are written to it.
type head []byte

func (h *head) Write(text []byte) (int, error) {
	*h = append(*h, text[:min(len(text), grading.MaxOutput-len(*h))]...)
	return len(text), nil
}
