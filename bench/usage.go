package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/prometheus/procfs"
)

// divideCores keeps half of the cores for the clients, and lists the rest for the servers.
func divideCores() (servers string, err error) {
	self, err := procfs.Self()
	if err != nil {
		return "", err
	}
	status, err := self.NewStatus()
	if err != nil {
		return "", err
	}
	var cores []string
	for _, core := range status.CpusAllowedList {
		cores = append(cores, strconv.FormatUint(core, 10))
	}
	half := len(cores) / 2
	if half == 0 {
		return "", errors.New("two cores are needed: one for the server, and one for its clients")
	}
	runtime.GOMAXPROCS(len(cores) - half)
	pin := exec.Command("taskset", "--all-tasks", "--cpu-list", "--pid", strings.Join(cores[half:], ","), strconv.Itoa(os.Getpid()))
	return strings.Join(cores[:half], ","), pin.Run()
}

// A usage is what a server's processes have used, all together.
type usage struct {
	cpu time.Duration
	// memory is in bytes, with shared pages divided among those who share them.
	memory uint64
}

func (s *server) usage() (total usage, err error) {
	family, err := descendants(s.command.Process.Pid)
	if err != nil {
		return total, err
	}
	for _, process := range family {
		pages, err := process.ProcSMapsRollup()
		if err != nil {
			return total, err
		}
		total.memory += pages.Pss
		threads, err := procfs.AllThreads(process.PID)
		if err != nil {
			return total, err
		}
		for _, thread := range threads {
			times, err := thread.Schedstat()
			if err != nil {
				return total, err
			}
			total.cpu += time.Duration(times.RunningNanoseconds)
		}
	}
	return total, nil
}

// descendants includes the process itself.
func descendants(pid int) ([]procfs.Proc, error) {
	all, err := procfs.AllProcs()
	if err != nil {
		return nil, err
	}
	children := map[int][]procfs.Proc{}
	for _, process := range all {
		if stat, err := process.Stat(); err == nil { // or else it has ended since
			children[stat.PPID] = append(children[stat.PPID], process)
		}
	}
	family := slices.DeleteFunc(all, func(p procfs.Proc) bool { return p.PID != pid })
	for i := 0; i < len(family); i++ {
		family = append(family, children[family[i].PID]...)
	}
	return family, nil
}

// holdings are what a Warren server has not let go of.
type holdings struct{ goroutines, descriptors, heap float64 }

func (s *server) holdings() (holdings, error) {
	// What is in a sync.Pool takes two collections to go.
	var page string
	for _, path := range []string{"/debug/pprof/heap?gc=1", "/debug/pprof/heap?gc=1", "/metrics"} {
		var err error
		if page, err = get("http://" + s.listening["Metrics"] + path); err != nil {
			return holdings{}, err
		}
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	figures, err := parser.TextToMetricFamilies(strings.NewReader(page))
	gauge := func(name string) float64 {
		for _, metric := range figures[name].GetMetric() {
			return metric.GetGauge().GetValue()
		}
		err = errors.Join(err, fmt.Errorf("the metrics lack %s", name))
		return 0
	}
	held := holdings{gauge("go_goroutines"), gauge("process_open_fds"), gauge("go_memstats_heap_alloc_bytes")}
	return held, err
}

func get(address string) (string, error) {
	response, err := http.Get(address)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	return string(page), err
}
