package e2e

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
)

// startOnTerminal starts a grader on a terminal, and returns that.
func startOnTerminal(t *testing.T, grader *exec.Cmd) *playtest.Player {
	t.Helper()
	terminal, err := pty.Start(grader)
	playtest.Check(t, err)
	t.Cleanup(func() { _, _, _ = grader.Process.Signal(os.Interrupt), grader.Wait(), terminal.Close() })
	return playtest.Piped(t, terminal, terminal)
}

func TestAGraderFollowsThroughARestartAndAChangeOfLevels(t *testing.T) {
	t.Parallel()
	c := newProgramClass(startNode(t, t.TempDir(), newServerLog(t)), "maze:7x7 --program 2")
	grader := c.grader("--follow")
	screen := startOnTerminal(t, grader)
	screen.Expect("Following")
	c.submit("ada", "bot.py", "raise SystemExit")
	screen.Expect("ada, version 1: 0 of 10 points, won 0 of 2, ended early on 2")

	c.stop()
	screen.Expect("Still trying")
	c.testServer = startNode(t, c.data, newServerLog(t), "--ssh", c.listening["SSH"])
	c.submit("ada", "bot.py", searchAfter(""))
	screen.Expect("ada, version 2: 10 of 10 points, won 2 of 2")

	c.teach("revise cs search --program 3")
	screen.Expect("has changed", "ada, version 2: 10 of 10 points, won 3 of 3")
	screen.Type("\x03")
	playtest.Check(t, grader.Wait())
}

func TestAGraderUnderNohupOutlastsItsTerminal(t *testing.T) {
	t.Parallel()
	nohup, err := exec.LookPath("nohup")
	playtest.Require(t, err)
	c := newProgramClass(startServer(t), "maze:7x7 --program 1")
	grader := c.grader("--follow")
	grader.Path, grader.Args = nohup, append([]string{nohup}, grader.Args...)
	output, err := grader.StdoutPipe()
	playtest.Check(t, errors.Join(err, grader.Start()))
	t.Cleanup(func() { _, _ = grader.Process.Signal(os.Interrupt), grader.Wait() })
	log := playtest.Piped(t, io.Discard, output)
	log.Expect("Following")
	playtest.Check(t, grader.Process.Signal(syscall.SIGHUP))
	c.submit("ada", "bot.py", searchAfter(""))
	log.Expect("ada, version 1: 10 of 10 points")
}

func TestAnUnknownCommandBecomesAMarkAndCtrlCDoesNot(t *testing.T) {
	t.Parallel()
	c := newProgramClass(startServer(t), "maze:7x7 --program 2")
	c.submit("ada", "bot.py", searchAfter(""))
	c.submit("grace", "bot.odd", "go north", "--", "no-such-interpreter", "bot.odd")
	assertContains(t, c.grade(), "ada, version 1: 10 of 10", "grace, version 1: 0 of 10 points, did not build", `"no-such-interpreter" is not installed`, "--again")
	assertContains(t, c.results()["grace"].Result.BuildOutput, `"no-such-interpreter" is not installed`)

	c.submit("alan", "bot.py", "import time; time.sleep(60)")
	grader, temp := c.grader(), t.TempDir()
	playtest.Check(t, os.Chmod(filepath.Dir(temp), 0o755)) // under root, sandboxes run as another user
	grader.Env = append(grader.Env, "TMPDIR="+temp)
	temporary := func() int {
		entries, err := os.ReadDir(temp)
		playtest.Check(t, err)
		return len(entries)
	}
	screen := startOnTerminal(t, grader)
	screen.Expect("Played 0 of")
	assertEqual(t, "the temporary folders in use", temporary(), 1)
	screen.Type("\x03").Expect("interrupted")
	assertEqual(t, "the temporary folders left", temporary(), 0)
	again := startOnTerminal(t, c.grader("--again"))
	again.Expect("Marking search")
	again.Type("\x03").Expect("with --again once more")
	for _, h := range c.work().HandIns {
		assertEqual(t, "whether "+h.Player+" has a mark", h.Graded, h.Player != "alan")
	}
}

func TestTheGraderSaysWhatIsWrongWithAKey(t *testing.T) {
	t.Parallel()
	c := newProgramClass(startServer(t), "maze:7x7 --program 1")
	refuses := func(keyFile, why string) {
		t.Helper()
		c.keyFile = keyFile
		output, status := outcome(c.grader("--follow"))
		assertEqual(t, "the exit status", status, failed)
		assertContains(t, output, why)
	}
	refuses(c.keyFile+".pub", "is a public key")

	block, err := ssh.MarshalPrivateKeyWithPassphrase(c.key, "", []byte("open sesame"))
	playtest.Check(t, err)
	refuses(c.write("locked", string(pem.EncodeToMemory(block))), "has a passphrase")
	screen := startOnTerminal(t, c.grader())
	screen.Expect("Passphrase for")
	screen.Enter("open sesame").Expect("Marked 0 hand-ins")

	block, err = ssh.MarshalPrivateKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), "")
	playtest.Check(t, err)
	refuses(c.write("stranger", string(pem.EncodeToMemory(block))), "is not a teacher's")
}

func TestAMissingToolLeavesAHandInWaiting(t *testing.T) {
	t.Parallel()
	c := newProgramClass(startServer(t), "maze:7x7 --program 1")
	c.submit("grace", "bot.go", "package main; func main() {}", c.write("go.mod", "module bot\ngo 1.999.0\n"))
	output, status := outcome(c.grader())
	assertEqual(t, "the exit status", status, failed)
	assertContains(t, output, "grace, version 1, is not marked", "Go is missing", "1 hand-in could not be marked")
	assertEqual(t, "whether it has a mark", c.work().HandIns[0].Graded, false)
}
