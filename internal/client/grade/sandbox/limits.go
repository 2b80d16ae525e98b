package sandbox

import (
	"fmt"
	"time"

	"warren/internal/play/grading"
)

// Limits bound a command as a whole, with all the processes and threads that it starts.
type Limits struct {
	CPU time.Duration
	// Idle is the total time for which it may neither compute nor print. Time spent waiting for a
	// free core is not idle, so a busy machine does not change the verdict.
	Idle time.Duration
	// Wall is the time on the clock. It is a backstop, and should be far above CPU. A command that
	// spent most of it waiting for a core has not failed: that is an error of the machine's.
	Wall      time.Duration
	Memory    int64 // bytes
	Processes int   // each thread counts as one
	Disk      int64 // bytes
	Files     int   // folders and links count too
	Output    int64 // bytes, on standard output and standard error together
}

// usage is what a command has used, in the terms of its limits.
type usage Limits

// A Result says how a command ended.
type Result struct {
	// Failure is the limit that the command broke, if any, and Problem says so in words.
	Failure grading.Failure
	Problem string
	// Killed is true if the command was still running when it was stopped, by Kill or at a limit.
	Killed bool
	// ExitCode is set if the command ended by itself. After a signal, it is 128 plus the signal's number.
	ExitCode int
	CPU      time.Duration
}

// Succeeded reports whether the command ended by itself, with status 0 and within its limits.
func (r Result) Succeeded() bool { return r.Failure == "" && !r.Killed && r.ExitCode == 0 }

// check returns the first limit that has been passed, or "" if there is none.
func (l Limits) check(used usage) (failure grading.Failure, problem string) {
	switch {
	case used.Processes > l.Processes:
		return grading.TooManyProcesses, fmt.Sprintf("it had more than %d processes and threads", l.Processes)
	case used.Disk > l.Disk:
		return grading.TooMuchDisk, fmt.Sprintf("it wrote more than %s to files", mebibytes(l.Disk))
	case used.Files > l.Files:
		return grading.TooMuchDisk, fmt.Sprintf("it made more than %d files", l.Files)
	case used.Memory > l.Memory:
		return grading.TooMuchMemory, fmt.Sprintf("it used more than %s of memory", mebibytes(l.Memory))
	case used.Output > l.Output:
		return grading.TooMuchOutput, fmt.Sprintf("it printed more than %s", mebibytes(l.Output))
	case used.CPU > l.CPU:
		return grading.TooSlow, fmt.Sprintf("it used more than %v of CPU time", l.CPU)
	case used.Idle > l.Idle:
		return grading.TooSlow, fmt.Sprintf("it slept or waited for more than %v; perhaps it did not flush its output", l.Idle)
	case used.Wall > l.Wall:
		return grading.TooSlow, fmt.Sprintf("it ran for more than %v", l.Wall)
	}
	return "", ""
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%g MiB", float64(bytes)/(1<<20)) }
