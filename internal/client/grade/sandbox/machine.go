package sandbox

import (
	"errors"
	"os"
	"strings"

	"warren/internal/play/grading"
)

var (
	errOutOfMemory = errors.New("this machine ran out of memory while the program ran: free some, or set GOMAXPROCS to run fewer programs at once")
	errOverloaded  = errors.New("this machine was too busy to give the program its CPU time")
)

// memoryKills returns the line of /proc/vmstat that counts the processes killed for want of memory,
// in the whole machine or in a cgroup. It is empty if the file cannot be read.
func memoryKills(vmstat string) string {
	content, _ := os.ReadFile(vmstat)
	for line := range strings.Lines(string(content)) {
		if strings.HasPrefix(line, "oom_kill ") {
			return line
		}
	}
	return ""
}

// machineFault returns an error if the machine may be the cause of a command's failure.
func (p *Process) machineFault() error {
	w, tooSlow := p.watcher, p.result.Failure == grading.TooSlow
	crashed := p.result.Failure == "" && p.result.ExitCode != 0
	switch {
	// The kernel does not say whose process it killed. A program that loses one either crashes or waits for it.
	case (crashed || tooSlow) && p.ranOutOfMemory():
		return errOutOfMemory
	case tooSlow && w.used.CPU <= w.limits.CPU && w.busy > w.limits.Wall/2 && w.used.Wall > w.limits.Wall:
		return errOverloaded
	}
	return nil
}
