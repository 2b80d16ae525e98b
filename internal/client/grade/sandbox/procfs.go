package sandbox

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// clockTick is the unit of the times in /proc.
const clockTick = 10 * time.Millisecond

// A procFS reads a /proc, as proc(5) describes it. A process that has just ended reads as using nothing.
type procFS struct{ root *os.Root }

// numberedEntries lists the processes or threads in a folder, in the order of their numbers.
func (p procFS) numberedEntries(folder string) ([]string, error) {
	dir, err := p.root.Open(folder)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(0)
	return slices.DeleteFunc(names, func(name string) bool { return name[0] < '0' || name[0] > '9' }), err
}

func (p procFS) read(name string) string {
	content, _ := p.root.ReadFile(name)
	return string(content)
}

type processStat struct {
	state            string
	threads          int
	cpu, childrenCPU time.Duration
}

func (p procFS) stat(folder string) processStat {
	// The second field is the process's name in brackets. It may hold spaces and brackets itself.
	text := p.read(folder + "/stat")
	fields := strings.Fields(text[strings.LastIndexByte(text, ')')+1:])
	if len(fields) < 18 {
		return processStat{}
	}
	field := func(number int) int {
		value, _ := strconv.Atoi(fields[number-3])
		return value
	}
	return processStat{
		state:       fields[0],
		threads:     field(20),
		cpu:         time.Duration(field(14)+field(15)) * clockTick,
		childrenCPU: time.Duration(field(16)+field(17)) * clockTick,
	}
}

// isBusy reports whether one of a process's threads is running, or is waiting for a core or the disk.
func (p procFS) isBusy(pid string) bool {
	threads, _ := p.numberedEntries(pid + "/task")
	return slices.ContainsFunc(threads, func(thread string) bool {
		state := p.stat(pid + "/task/" + thread).state
		return state == "R" || state == "D"
	})
}

// sizes returns the lines such as "VmHWM: 12 kB" in one of a process's files, in bytes.
// A process whose first thread has ended shows its memory only under its other threads.
func (p procFS) sizes(pid, file string) map[string]int64 {
	sizes := parseSizes(p.read(pid + "/" + file))
	if len(sizes) > 0 {
		return sizes
	}
	threads, _ := p.numberedEntries(pid + "/task")
	for _, thread := range threads {
		if sizes = parseSizes(p.read(pid + "/task/" + thread + "/" + file)); len(sizes) > 0 {
			break
		}
	}
	return sizes
}

func parseSizes(text string) map[string]int64 {
	sizes := map[string]int64{}
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(line, ":")
		// A process chooses its own name, and could make that look like a size.
		if number, isSize := strings.CutSuffix(value, " kB\n"); isSize && name != "Name" {
			kibibytes, _ := strconv.ParseInt(strings.TrimSpace(number), 10, 64)
			sizes[name] = kibibytes << 10
		}
	}
	return sizes
}

// sockets returns the number of sockets in the sandbox's network namespace.
func (p procFS) sockets() (count int64) {
	_, _ = fmt.Sscanf(p.read("1/net/sockstat"), "sockets: used %d", &count)
	return count
}
