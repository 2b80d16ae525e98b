package e2e

import (
	"crypto/ed25519"
	"encoding/json"
	"encoding/pem"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/games"
	"warren/internal/app/school"
	"warren/internal/play/catalog"
	"warren/internal/play/grading"
	"warren/internal/testkit/playtest"
)

// sandboxPython is the Python that a sandbox runs.
const sandboxPython = "/usr/bin/python3"

// searchAfter returns a Python program that wins a maze in the fewest moves. Before its first
// move it runs some statements, which may use the first frame, f.
func searchAfter(statements string) string {
	return "import json\nf = json.loads(input())\n" + statements + `
queue, seen = [(f["row"], f["column"], "")], set()
for row, column, way in queue:
    if f["map"][row][column] == "E":
        break
    if f["map"][row][column] != "X" and (row, column) not in seen:
        seen.add((row, column))
        queue += [(row-1, column, way+"n"), (row, column+1, way+"e"), (row+1, column, way+"s"), (row, column-1, way+"w")]
for move in way:
    print(move, flush=True)
    input()
`
}

func starterSource(t testing.TB) string {
	t.Helper()
	source, err := os.ReadFile("../../examples/bots/bot.py")
	playtest.Check(t, err)
	return string(source)
}

// A programClass is the class cs, with the program assignment search, and a teacher's key in a file.
type programClass struct {
	*testServer
	home, keyFile string
	key           ed25519.PrivateKey
	passes        map[string]string
}

func newProgramClass(server *testServer, assignment string) *programClass {
	t := server.t
	t.Helper()
	for _, tool := range []string{"bwrap", sandboxPython} {
		_, err := exec.LookPath(tool)
		playtest.Require(t, err)
	}
	c := &programClass{testServer: server, home: t.TempDir(), passes: map[string]string{}}
	public, private, err := ed25519.GenerateKey(nil)
	playtest.Check(t, err)
	block, err := ssh.MarshalPrivateKey(private, "")
	playtest.Check(t, err)
	listed, err := ssh.NewPublicKey(public)
	playtest.Check(t, err)
	c.key, c.keyFile = private, c.write("key", string(pem.EncodeToMemory(block)))
	line := strings.TrimSpace(string(ssh.MarshalAuthorizedKey(listed))) + " grader\n"
	c.write("key.pub", line)
	playtest.Check(t, os.WriteFile(filepath.Join(server.data, "teachers"), []byte(line), 0o600))
	c.teach("class new cs")
	c.teach("assign cs --as search " + assignment)
	return c
}

func (c *programClass) write(name, content string) string {
	c.t.Helper()
	path := filepath.Join(c.home, name)
	playtest.Check(c.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (c *programClass) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(c.t.Context(), program(), args...)
	command.Env, command.SysProcAttr = append(os.Environ(), "HOME="+c.home, "XDG_STATE_HOME="+c.home), dieWithTests()
	return command
}

// outcome runs a command, and returns all that it printed and its exit status.
func outcome(command *exec.Cmd) (output string, status int) {
	out, _ := command.CombinedOutput() // the caller checks the exit status
	return string(out), command.ProcessState.ExitCode()
}

func (c *programClass) enrol(name string) {
	c.t.Helper()
	if c.passes[name] == "" {
		p := c.pipe()
		defer p.Client.Close()
		c.passes[name] = claimName(p.Player, name)
		c.teach("class add cs " + name)
	}
}

// submit has a student hand in one file with warren submit, and returns the receipt.
func (c *programClass) submit(name, file, source string, more ...string) string {
	c.t.Helper()
	c.enrol(name)
	command := c.command(append([]string{"submit", "--server", c.listening["SSH"], "--name", name, "search", c.write(file, source)}, more...)...)
	command.Env = append(command.Env, "WARREN_PASS="+c.passes[name])
	output, status := outcome(command)
	if status != 0 {
		c.t.Fatalf("%s could not hand in:\n%s", name, output)
	}
	return output
}

func (c *programClass) grader(flags ...string) *exec.Cmd {
	return c.command(append([]string{"grade", "--server", c.listening["SSH"], "--key", c.keyFile, "cs", "search"}, flags...)...)
}

func (c *programClass) grade(flags ...string) string {
	c.t.Helper()
	output, status := outcome(c.grader(flags...))
	if status != 0 {
		c.t.Fatalf("the grader ended with status %d:\n%s", status, output)
	}
	return output
}

func (c *programClass) work() (work grading.Work) {
	c.t.Helper()
	playtest.Check(c.t, json.Unmarshal([]byte(c.teach("grading work cs search")), &work))
	return work
}

// hiddenMaps returns the first map of each hidden level.
func (c *programClass) hiddenMaps() (maps [][]string) {
	c.t.Helper()
	library := catalog.Shipped(catalog.Default())
	for _, level := range c.work().Hidden {
		entry, err := library.Find(level.Name, "")
		playtest.Check(c.t, err)
		maps = append(maps, games.Rows(entry.Level.Start().View(games.ViewOptions{}).Board))
	}
	return maps
}

// results returns the version of each student's that counts, as a teacher sees it.
func (c *programClass) results() map[string]school.HandIn {
	c.t.Helper()
	results := map[string]school.HandIn{}
	for _, h := range c.work().HandIns {
		if h.Counts {
			var list []school.HandIn
			playtest.Check(c.t, json.Unmarshal([]byte(c.teach("grading result "+h.ID+" --json")), &list))
			results[h.Player] = list[0]
		}
	}
	return results
}
