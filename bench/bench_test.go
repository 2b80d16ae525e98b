package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/prometheus/procfs"

	"warren/internal/client/load"
	"warren/internal/testkit/playtest"
)

func buildBench(t *testing.T) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "bench")
	playtest.Check(t, exec.Command("go", "build", "-o", program).Run())
	return program
}

func TestEveryMeasureRunsWithNoFailure(t *testing.T) {
	if _, err := os.Stat(sshdPath); err != nil && os.Getenv("CI") == "" {
		t.Skip("needs OpenSSH's sshd")
	}
	program := buildBench(t)
	// Shrinking by 250 reduces the largest load from 10,000 clients to 40.
	output, err := exec.Command(program, "--runs", "1", "--shrink", "250", "--duration", "1s").CombinedOutput()
	if err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	tables := strings.Split(string(output), "\n\n")
	for _, m := range measures() {
		for _, trial := range m.trials {
			row := regexp.MustCompile(`(?m)^` + trial.name + ` +[1-9]\d* +0 +[01] of 1 +-?\d`)
			if !tableHasRow(tables, m.name+": "+m.title, row) {
				t.Errorf("%s has no sound row for %s", m.name, trial.name)
			}
		}
	}
	for _, name := range kindNames() {
		if !regexp.MustCompile(`(?m)^` + name + ` +[12] +\d+ +\d+ +\d+`).Match(output) {
			t.Errorf("the mischievous clients of kind %s have no row", name)
		}
	}
	if t.Failed() {
		t.Log(string(output))
	}
}

// tableHasRow reports whether the paragraph after the heading matches row.
func tableHasRow(paragraphs []string, heading string, row *regexp.Regexp) bool {
	for i, p := range paragraphs[1:] {
		if strings.HasSuffix(paragraphs[i], heading) {
			return row.MatchString(p)
		}
	}
	return false
}

func TestATargetIsJudgedOnMedians(t *testing.T) {
	moves := metric{"Moves", func(s sample) float64 { return float64(s.Moves) }}
	of := func(counts ...int64) (samples []sample) {
		for _, n := range counts {
			samples = append(samples, sample{Report: load.Report{Moves: n}})
		}
		return samples
	}
	results := map[string][]sample{"a": of(900, 30, 10), "b": of(25, 15), "broken": {{Report: load.Report{Moves: 1, Failures: 1}}}}
	for want, target := range map[string]target{
		"1.500\tat most 1.5\tmet":                        {moves, "a", "b", 1.5, 0},
		"1.500\tat most 1.4\tMISSED":                     {moves, "a", "b", 1.4, 0},
		"1.500\tat least 0.9\tmet":                       {moves, "a", "b", 0, 0.9},
		"0.667\tat least 0.9\tMISSED":                    {moves, "b", "a", 0, 0.9},
		"0.050\tat most 1\tMISSED, since clients failed": {moves, "broken", "b", 1, 0},
	} {
		if got := target.verdict(results); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want %q at its end", got, want)
		}
	}
}

func TestARunInWhichTheClientsLaggedDoesNotCount(t *testing.T) {
	moves := metric{"Moves", func(s sample) float64 { return float64(s.Moves) }}
	prompt, late := sample{Report: load.Report{Moves: 10}}, sample{Report: load.Report{Moves: 90}}
	prompt.Lag.P99, late.Lag.P99 = 5, 5.1
	untimed := sample{Report: late.Report, untimed: true}
	results := map[string][]sample{"prompt": {prompt}, "mixed": {late, prompt, late}, "late": {late}, "untimed": {untimed}}
	for trial, want := range map[string]string{
		"mixed": "1.000\tat most 2\tmet", "late": "9.000\tat most 2\tNOT COUNTED", "untimed": "9.000\tat most 2\tMISSED",
	} {
		if got := (target{moves, trial, "prompt", 2, 0}).verdict(results); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
}

func TestAMarginIsJudgedOnTheDifference(t *testing.T) {
	peak := metric{"Peak", func(s sample) float64 { return float64(s.peakMemory) }}
	results := map[string][]sample{"a": {{peakMemory: 150}}, "b": {{peakMemory: 50}}}
	for want, margin := range map[string]margin{
		"3.000 (+100.0)\tat most +100\tmet":   {peak, "a", "b", 100},
		"3.000 (+100.0)\tat most +99\tMISSED": {peak, "a", "b", 99},
	} {
		if got := margin.verdict(results); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want %q at its end", got, want)
		}
	}
}

func TestMischievousClientsRunOnlyAsPartOfTheMeasure(t *testing.T) {
	output, err := exec.Command(buildBench(t), "misbehave").CombinedOutput()
	if err == nil || !strings.Contains(string(output), "only the mischief measure") {
		t.Errorf("got %v: %s", err, output)
	}
}

// startTestSchool starts a server on a school with a class of 1, and returns a plan for it.
func startTestSchool(t *testing.T) mischiefPlan {
	t.Helper()
	self, err := procfs.Self()
	playtest.Check(t, err)
	status, err := self.NewStatus()
	playtest.Check(t, err)
	b := &bench{compareCommand: compareCommand{Shrink: 250}, folder: t.TempDir(), serverCores: fmt.Sprint(status.CpusAllowedList[0])}
	b.warren = filepath.Join(b.folder, "warren")
	playtest.Check(t, exec.Command("go", "build", "-o", b.warren, "warren/cmd/warren").Run())
	school, err := b.setUpSchool(t.Context())
	playtest.Check(t, err)
	server, listening, err := b.startSchoolServer(school.data)
	playtest.Check(t, err)
	t.Cleanup(server.stop)
	room, err := school.openRoom(t.Context(), listening)
	playtest.Check(t, err)
	return mischiefPlan{School: school, Ports: listening, Room: room}
}

func TestALesson(t *testing.T) {
	plan := startTestSchool(t)
	key, err := readKey(plan.School.StudentKey)
	playtest.Check(t, err)
	for _, k := range kinds() {
		t.Run("a step of "+k.name+" completes", func(t *testing.T) {
			m := &mischiefMaker{mischiefPlan: plan, key: key, countMu: new(sync.Mutex), count: new(stepCount)}
			playtest.Check(t, k.round(m, t.Context(), 1))
			if *m.count != (stepCount{Completed: 1}) {
				t.Errorf("got %+v", *m.count)
			}
		})
	}
	t.Run("a refused step is counted", func(t *testing.T) {
		m := &mischiefMaker{mischiefPlan: plan, countMu: new(sync.Mutex), count: new(stepCount)}
		m.Room = "0000"
		playtest.Check(t, m.abandonSeats(t.Context(), 1))
		if m.count.Completed != 0 || m.count.Refused != 1 {
			t.Errorf("got %+v", *m.count)
		}
	})
	t.Run("a student who fails makes the measure fail", func(t *testing.T) {
		// The web server does not speak SSH.
		report := timeClass(t.Context(), plan.Ports.Web, plan.School.Class, 1)
		m := measure{trials: []trial{{name: "a", lesson: true}}}
		if m.checkStudents(map[string][]sample{"a": {{Report: report}}}) == nil {
			t.Errorf("no error for %+v", report)
		}
	})
}
