package e2e

import (
	"encoding/csv"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"warren/internal/app/school"
	"warren/internal/testkit/playtest"
)

// walkMap works out from a maze's map alone how long its shortest way is, and how many moves the starter takes.
func walkMap(rows []string) (shortest, starter int) {
	cells, width := strings.Join(rows, ""), len(rows[0])
	start, steps := strings.IndexByte(cells, 'P'), []int{-width, 1, width, -1}
	distance := map[int]int{start: 0}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, step := range steps {
			if _, seen := distance[queue[0]+step]; !seen && cells[queue[0]+step] != 'X' {
				distance[queue[0]+step] = distance[queue[0]] + 1
				queue = append(queue, queue[0]+step)
			}
		}
	}
	visited := map[int]bool{}
	for path := []int{start}; cells[path[len(path)-1]] != 'E'; starter++ {
		at := path[len(path)-1]
		visited[at] = true
		if i := slices.IndexFunc(steps, func(step int) bool { return cells[at+step] != 'X' && !visited[at+step] }); i >= 0 {
			path = append(path, at+steps[i])
		} else {
			path = path[:len(path)-1]
		}
	}
	return distance[strings.IndexByte(cells, 'E')], starter
}

// isMap returns a Python condition that holds on one level.
func isMap(rows []string) string {
	return fmt.Sprintf(`"".join(f["map"]) == %q`, strings.Join(rows, ""))
}

// exportedPoints returns each student's cell in the gradebook.
func (c *programClass) exportedPoints() map[string]float64 {
	c.t.Helper()
	output := c.teach("export cs --for points")
	reader := csv.NewReader(strings.NewReader(output))
	reader.FieldsPerRecord, reader.LazyQuotes = -1, true
	rows, err := reader.ReadAll()
	playtest.Check(c.t, err)
	points := map[string]float64{}
	for _, row := range rows {
		if number, err := strconv.ParseFloat(row[len(row)-1], 64); err == nil && len(row) == 4 {
			points[row[2]] = number
		}
	}
	return points
}

func assertOutcomes(t *testing.T, h school.HandIn, want map[string]int) {
	t.Helper()
	if h.Result == nil || !maps.Equal(h.Result.Outcomes, want) {
		t.Fatalf("the result of %s is %+v, want the outcomes %v", h.Player, h.Result, want)
	}
}

func TestAClassOfProgramsGetsThePointsWorkedOutBeforehand(t *testing.T) {
	t.Parallel()
	requireProgram(t, "g++")
	c := newProgramClass(startServer(t), "maze:15x15 --program 5 --points 20 --due 2020-01-01 --late 50")
	levels := c.hiddenMaps()
	want := map[string]float64{"perfect": 20, "crasher": 12, "looper": 0, "broken": 0, "tardy": 10}
	for _, rows := range levels {
		shortest, starter := walkMap(rows)
		want["starter"] += 4 * float64(shortest) / float64(starter)
	}
	for name := range want {
		if c.enrol(name); name != "tardy" {
			c.teach("extend cs search " + name + " 2099-01-01")
		}
	}
	c.submit("perfect", "bot.py", "print('an early try')")
	assertContains(t, c.submit("perfect", "search.py", searchAfter("")), "version 2", "on time")
	c.submit("starter", "bot.py", starterSource(t))
	c.submit("crasher", "bot.py", searchAfter("assert not ("+isMap(levels[1])+" or "+isMap(levels[3])+")"))
	// It spins on one level, which takes all its CPU time, and walks to and fro on the others.
	c.submit("looper", "bot.py", searchAfter("while "+isMap(levels[0])+`: pass
while True:
    for move in f["exits"][0], "nesw"["swne".index(f["exits"][0])]:
        print(move, flush=True)
        input()`))
	c.submit("broken", "bot.cpp", "int main() { return nothing; }")
	assertContains(t, c.submit("tardy", "bot.py", searchAfter("")), "late")

	saved := filepath.Join(t.TempDir(), "sources")
	assertContains(t, c.grade("--save", saved), "[6/6]", "crasher, version 1: 12 of 20 points, won 3 of 5, crashed on 2", "Marked 6 hand-ins")
	first := c.exportedPoints()
	if !maps.EqualFunc(first, want, func(a, b float64) bool { return math.Abs(a-b) < 0.0051 }) {
		t.Errorf("the points are %v, want %v", first, want)
	}
	results := c.results()
	assertOutcomes(t, results["looper"], map[string]int{"too slow": 1, "too many moves": 4})
	assertContains(t, results["broken"].Result.BuildOutput, "nothing")
	sources, err := filepath.Glob(filepath.Join(saved, "*", "[a-z]*"))
	playtest.Check(t, err)
	assertEqual(t, "the number of saved files", len(sources), 6)
	source, err := os.ReadFile(filepath.Join(saved, "perfect", "search.py"))
	playtest.Check(t, err)
	assertEqual(t, "the saved source", string(source), searchAfter(""))

	assertContains(t, c.grade(), "Marked 0 hand-ins, and 6 had been marked before")
	assertContains(t, c.grade("--again"), "Marked 6 hand-ins")
	if second := c.exportedPoints(); !maps.Equal(first, second) {
		t.Errorf("the second run gave %v, and the first %v", second, first)
	}
}

// Each program would go on to win if it were allowed to do what it tries, and tries only a fixed amount.
func TestProgramsThatOverreachAreStoppedAndTheOthersAreMarked(t *testing.T) {
	t.Parallel()
	c := newProgramClass(startServer(t), "maze:7x7 --program 1")
	host, port, _ := strings.Cut(c.listening["SSH"], ":")
	students := map[string]struct{ tries, outcome, output string }{
		"honest":  {"pass", "won", ""},
		"reader":  {fmt.Sprintf("open(%q).read()", c.keyFile), "crashed", "FileNotFoundError"},
		"caller":  {fmt.Sprintf("import socket; socket.create_connection((%q, %s), 5)", host, port), "crashed", "Errno"},
		"forker":  {"import subprocess; [p.wait() for p in [subprocess.Popen(['sleep', '3']) for _ in range(128)]]", "too many processes", ""},
		"hoarder": {"kept = [b'x' * (1 << 20) for _ in range(1024)]", "too much memory", ""},
		"writer":  {"[open(str(i), 'wb').write(b'x' * (1 << 20)) for i in range(32)]", "too much disk", ""},
	}
	for name, student := range students {
		c.submit(name, "bot.py", searchAfter(`if f["level"] == "hidden":`+"\n    "+student.tries))
	}
	c.grade()
	results := c.results()
	for name, student := range students {
		h := results[name]
		assertOutcomes(t, h, map[string]int{student.outcome: 1})
		assertContains(t, h.Result.Hidden[0].Output, student.output)
		assertEqual(t, "whether "+name+" has any points", *h.Points > 0, name == "honest")
		assertEqual(t, "the practice game of "+name, h.Result.Practice[0].Outcome, "won")
	}
}

func TestAGradedProgramReadsTheFramesOfWarrenBotWithoutTheSeed(t *testing.T) {
	t.Parallel()
	c := newProgramClass(startServer(t), "maze:7x7 --program 1 --fog")
	// It copies each frame to standard error, and spells its moves out.
	source := `import builtins, sys
def input():
    line = builtins.input()
    builtins.print(line, file=sys.stderr, flush=True)
    return line
def print(move, **options):
    builtins.print({"n": "North", "e": "EAST", "s": "south", "w": "w"}[move], **options)
` + starterSource(t)
	c.submit("ada", "bot.py", source)
	c.grade()
	underBot := func(level string) string {
		var frames strings.Builder
		command := c.command("bot", "--fog", level, "--", sandboxPython, filepath.Join(c.home, "bot.py"))
		command.Stderr = &frames
		playtest.Check(t, command.Run())
		return frames.String()
	}
	work, result := c.work(), c.results()["ada"].Result
	hidden := work.Hidden[0].Name
	assertEqual(t, "the outcome", result.Hidden[0].Outcome, "won")
	assertEqual(t, "the practice frames", result.Practice[0].Output, underBot(work.Practice[0].Name))
	assertEqual(t, "the hidden frames", result.Hidden[0].Output, strings.ReplaceAll(underBot(hidden), hidden, "hidden"))
	assertLacks(t, result.Hidden[0].Output, hidden[strings.LastIndexByte(hidden, ':'):])
}
