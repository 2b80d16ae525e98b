package sandbox

import (
	"fmt"
	"os"
	"slices"
	"sync/atomic"
	"time"
)

const (
	watchInterval = 20 * time.Millisecond
	// socketMemory is what each socket counts for. The kernel's default buffer holds a little less at most.
	socketMemory = 512 << 10
)

// A watcher adds up what a sandbox uses. It reads the sandbox's own /proc, which lists only its processes.
type watcher struct {
	limits  Limits
	proc    procFS
	scratch *os.Root
	disk    *os.File // the same folder, opened before the command can forbid that with chmod
	printed *atomic.Int64

	used    usage
	busy    time.Duration            // the time for which it printed nothing, and was computing or waiting for a core
	pids    []string                 // at the last sample
	ownCPU  map[string]time.Duration // of each of those processes, without its children's
	seenCPU time.Duration            // the sum of every process's own time, when it was last seen
}

func newWatcher(supervisor int, limits Limits, printed *atomic.Int64) (*watcher, error) {
	root := fmt.Sprintf("/proc/%d/root", supervisor)
	proc, err := os.OpenRoot(root + "/proc")
	if err != nil {
		return nil, err
	}
	files, err := os.OpenRoot(root + scratch)
	if err != nil {
		proc.Close()
		return nil, err
	}
	disk, err := files.Open(".")
	if err != nil {
		proc.Close()
		files.Close()
		return nil, err
	}
	return &watcher{limits: limits, proc: procFS{proc}, scratch: files, disk: disk, printed: printed}, nil
}

func (w *watcher) close() {
	w.proc.root.Close()
	w.scratch.Close()
	w.disk.Close()
}

// tick takes a sample, and counts one interval. Counting intervals, and not reading
// the clock, means that a command is not charged for time when the grader was suspended.
func (w *watcher) tick() error {
	printed := w.used.Output
	if err := w.sample(); err != nil {
		return err
	}
	w.used.Wall += watchInterval
	if w.used.Output != printed {
		return nil
	}
	if slices.ContainsFunc(w.pids, w.proc.isBusy) {
		w.busy += watchInterval
	} else {
		w.used.Idle += watchInterval
	}
	return nil
}

func (w *watcher) sample() (err error) {
	if w.pids, err = w.proc.numberedEntries("."); err != nil {
		return err
	}
	w.used.Output = w.printed.Load()
	w.sampleProcesses()
	w.sampleMemory()
	w.used.Disk, w.used.Files, err = diskUse(w.disk)
	return err
}

// sampleProcesses counts threads and CPU time. The kernel adds an ended process's time to its parent's
// only if the parent waits for it, so the times that were seen while processes ran are added up too.
func (w *watcher) sampleProcesses() {
	var withChildren time.Duration
	ownCPU := make(map[string]time.Duration, len(w.pids))
	w.used.Processes = -1 // the supervisor is not the command's
	for _, pid := range w.pids {
		stat := w.proc.stat(pid)
		w.used.Processes += stat.threads
		withChildren += stat.cpu + stat.childrenCPU
		w.seenCPU += max(0, stat.cpu-w.ownCPU[pid])
		ownCPU[pid] = stat.cpu
	}
	w.ownCPU = ownCPU
	w.used.CPU = max(w.used.CPU, withChildren, w.seenCPU)
}

// sampleMemory counts the memory that is in use, and not the address space that is reserved.
func (w *watcher) sampleMemory() {
	sockets := w.proc.sockets() * socketMemory
	var sum, peak int64
	for _, pid := range w.pids {
		status := w.proc.sizes(pid, "status")
		sum += inUse(status)
		peak = max(peak, status["VmHWM"]-status["RssFile"])
	}
	// That sum counts a page again for each forked process that shares it. The slower sum does
	// not, but can be too high if a process forks or ends while it is taken, so it is confirmed.
	for range 3 {
		if sum+sockets > w.limits.Memory {
			sum = w.sumOfShares()
		}
	}
	w.used.Memory = max(sum+sockets, peak)
}

// sumOfShares adds up the memory of the processes, dividing each page among those that share it.
func (w *watcher) sumOfShares() (sum int64) {
	for _, pid := range w.pids {
		shares, status := w.proc.sizes(pid, "smaps_rollup"), w.proc.sizes(pid, "status")
		if own, known := shares["Pss_Anon"]; known {
			sum += own + shares["Pss_Shmem"] + shares["SwapPss"] + status["VmPTE"]
		} else {
			sum += inUse(status)
		}
	}
	return sum
}

func inUse(status map[string]int64) int64 {
	return status["RssAnon"] + status["RssShmem"] + status["VmSwap"] + status["VmPTE"]
}
