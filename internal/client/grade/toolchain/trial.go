package toolchain

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"warren/internal/client/grade/sandbox"
	"warren/internal/play/grading"
)

// A trial is the check that a language works on this machine. It is made once, when a hand-in first needs it.
type trial struct {
	mutex   sync.Mutex // guards the rest, and is held while the trial runs
	passed  bool
	missing *MissingError
	shared  []sandbox.Mount
}

// prepare checks that a language works, and returns the folders that its builds share.
func (b *Builder) prepare(ctx context.Context, name grading.Language) ([]sandbox.Mount, error) {
	t, l := b.trials[name], languages[name]
	t.mutex.Lock()
	defer t.mutex.Unlock()
	switch {
	case t.missing != nil:
		return nil, t.missing
	case t.passed || l.trial == "":
		return t.shared, nil
	}
	outcome, err := b.sandbox.Run(ctx, sandbox.Command{Args: shell(l.trial), Env: environment, Limits: BuildLimits})
	if err != nil {
		return nil, err
	}
	if !outcome.Succeeded() {
		t.missing = &MissingError{Tool: string(name), Advice: fmt.Sprintf("install it for all users (on Debian: sudo apt install %s), and run warren grade again; the test of it said %.300q",
			l.debianPackage, strings.TrimSpace(describe(outcome)))}
		return nil, t.missing
	}
	folder, err := b.sandbox.NewFolder(outcome.Files)
	if err != nil {
		return nil, err
	}
	t.passed, t.shared = true, []sandbox.Mount{{Folder: folder, At: sharedDir}}
	return t.shared, nil
}
