package grade

import (
	"context"
	"fmt"
	"io"
	"sync"

	"warren/internal/client/bot"
	"warren/internal/client/grade/sandbox"
	"warren/internal/client/grade/toolchain"
)

// confined returns launchers that run a built program in a fresh sandbox.
func confined(build *toolchain.Build) func(stderr io.Writer) bot.Launcher {
	return func(stderr io.Writer) bot.Launcher {
		return func(ctx context.Context) (bot.Process, error) {
			process, err := build.Start(ctx, stderr)
			if err != nil {
				return nil, err
			}
			return confinedProcess{process.Stdout, process.Stdin, process, sync.OnceFunc(process.Close)}, nil
		}
	}
}

// A confinedProcess is a [bot.Process] in a sandbox.
type confinedProcess struct {
	io.Reader
	io.WriteCloser
	process *sandbox.Process
	end     func()
}

func (p confinedProcess) Done() <-chan struct{} { return p.process.Done() }

func (p confinedProcess) Stop() (bot.Exit, error) {
	p.end()
	result, err := p.process.Wait()
	exit := bot.Exit{Limit: result.Failure, Problem: result.Problem}
	if result.ExitCode != 0 {
		exit.Crash = fmt.Sprintf("exit status %d", result.ExitCode)
	}
	return exit, err
}
