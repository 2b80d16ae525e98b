package main

import (
	"context"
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
	"sync"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/prometheus/procfs"
)

// divideCores pins this process, which runs the clients, to half of the cores. It returns
// the other half, for the servers, as a list for taskset.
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

// A usage is the total CPU time and memory of a server's processes.
type usage struct {
	cpu time.Duration
	// memory is the proportional set size in bytes: each shared page is divided among the
	// processes that share it.
	memory uint64
	// allocated counts the bytes that a Go server has ever allocated.
	allocated float64
}

func (s *server) usage() (total usage, err error) {
	processes, err := processTree(s.command.Process.Pid)
	if err != nil {
		return total, err
	}
	for _, process := range processes {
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
	if s.listening["Metrics"] != "" {
		err = s.readMetrics(map[string]*float64{"go_memstats_alloc_bytes_total": &total.allocated})
	}
	return total, err
}

// watchMemory reads a server's peak resident size ten times a second, and kills the server if
// that passes limit. The function that it returns ends the watch, and returns the peak in bytes.
func (s *server) watchMemory(limit uint64) (stop func() (uint64, error)) {
	var (
		peak     uint64
		err      error
		watching sync.WaitGroup
	)
	ctx, cancel := context.WithCancel(context.Background())
	watching.Go(func() {
		for more := true; more && err == nil; {
			more = sleepUntil(ctx, time.Now().Add(100*time.Millisecond))
			if peak, err = s.peakMemory(); peak > limit {
				fmt.Fprintf(os.Stderr, "stopping the server, which has used more than %d MiB\n", limit>>20)
				err = s.command.Process.Kill()
				return
			}
		}
	})
	return func() (uint64, error) {
		cancel()
		watching.Wait()
		return peak, err
	}
}

// peakMemory returns the largest resident size that the server's process has had, in bytes.
func (s *server) peakMemory() (uint64, error) {
	process, err := procfs.NewProc(s.command.Process.Pid)
	if err != nil {
		return 0, err
	}
	status, err := process.NewStatus()
	if err == nil && status.VmHWM == 0 {
		err = errors.New("the server has exited")
	}
	return status.VmHWM, err
}

// processTree returns a process and all its descendants.
func processTree(pid int) ([]procfs.Proc, error) {
	all, err := procfs.AllProcs()
	if err != nil {
		return nil, err
	}
	children := map[int][]procfs.Proc{}
	for _, process := range all {
		if stat, err := process.Stat(); err == nil { // an error means that the process has exited
			children[stat.PPID] = append(children[stat.PPID], process)
		}
	}
	processes := slices.DeleteFunc(all, func(p procfs.Proc) bool { return p.PID != pid })
	for i := 0; i < len(processes); i++ {
		processes = append(processes, children[processes[i].PID]...)
	}
	return processes, nil
}

// resources holds a Warren server's numbers of goroutines, open file descriptors and heap bytes.
type resources struct{ goroutines, descriptors, heap float64 }

// resources forces garbage collection in a Warren server, and then reads its metrics.
func (s *server) resources() (r resources, err error) {
	for range 2 { // the contents of a sync.Pool survive one collection
		if _, err := get("http://" + s.listening["Metrics"] + "/debug/pprof/heap?gc=1"); err != nil {
			return r, err
		}
	}
	err = s.readMetrics(map[string]*float64{
		"go_goroutines": &r.goroutines, "process_open_fds": &r.descriptors, "go_memstats_heap_alloc_bytes": &r.heap,
	})
	return r, err
}

// readMetrics stores the values of gauges and counters, by their names.
func (s *server) readMetrics(into map[string]*float64) error {
	page, err := get("http://" + s.listening["Metrics"] + "/metrics")
	if err != nil {
		return err
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	metrics, err := parser.TextToMetricFamilies(strings.NewReader(page))
	for name, value := range into {
		series := metrics[name].GetMetric()
		if len(series) == 0 {
			return errors.Join(err, fmt.Errorf("the metrics lack %s", name))
		}
		*value = series[0].GetGauge().GetValue() + series[0].GetCounter().GetValue() // it is only one of the two
	}
	return err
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
