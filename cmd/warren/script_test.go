package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"warren": main})
}

// TestScripts drives the real binary, and OpenSSH against it. Beyond
// testscript's own commands, a script has:
//
//	serve [FLAG...]   start a server on free ports, and print its start-up text
//	stop-server       send it SIGTERM, and print its log
//	input LINE...     give the next ssh these lines
//	ssh ARG...        run OpenSSH against it, with no key but one named by -i
//	scp ARG...        the same for scp
//	sftp ARG...       and for sftp, which reads input with -b -
//	status N          check the exit status of the last of those three
//	capture VAR EXPR  set a variable to the first group of EXPR in the last output
//	attend            start a guest's ssh that stays connected
//	await TEXT        send it the input, and read its output up to TEXT
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_DATA_HOME", env.WorkDir+"/share")
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Values[scriptKey{}] = &script{env: env.Vars}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"serve":       scriptCommand((*script).serve),
			"stop-server": scriptCommand((*script).stop),
			"input":       scriptCommand((*script).setInput),
			"ssh":         scriptCommand(openSSH("ssh")),
			"scp":         scriptCommand(openSSH("scp")),
			"sftp":        scriptCommand(openSSH("sftp")),
			"capture":     capture,
			"attend":      scriptCommand((*script).attend),
			"await":       scriptCommand((*script).await),
			"status":      scriptCommand((*script).checkStatus),
		},
	})
}

type scriptKey struct{}

// A script is what one script's commands share.
type script struct {
	env     []string
	server  *exec.Cmd
	typing  io.Writer // to the ssh that attends
	hearing *bufio.Reader
	log     bytes.Buffer
	input   string
	status  int
}

func scriptCommand(run func(*script, *testscript.TestScript, []string) error) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		err := run(ts.Value(scriptKey{}).(*script), ts, args)
		if !negated {
			ts.Check(err)
		} else if err == nil {
			ts.Fatalf("unexpected success")
		}
	}
}

func (s *script) command(ts *testscript.TestScript, name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Dir, command.Env = ts.MkAbs("."), s.env
	return command
}

func (s *script) serve(ts *testscript.TestScript, args []string) error {
	server := s.command(ts, "warren", append(serveOnFreePorts(), args...)...)
	s.server = server
	s.log.Reset()
	server.Stderr = &s.log
	stdout, err := server.StdoutPipe()
	ts.Check(err)
	ts.Check(server.Start())
	ts.Defer(func() { _, _ = server.Process.Kill(), server.Wait() })

	listening, err := readStartUp(io.TeeReader(stdout, ts.Stdout()))
	if err != nil {
		return errors.Join(err, server.Wait(), errors.New(s.log.String()))
	}
	for service, address := range listening {
		_, port, _ := net.SplitHostPort(address)
		ts.Setenv(strings.ToUpper(service)+"_PORT", port)
	}
	return nil
}

func (s *script) stop(ts *testscript.TestScript, _ []string) error {
	err := errors.Join(s.server.Process.Signal(syscall.SIGTERM), s.server.Wait())
	_, _ = s.log.WriteTo(ts.Stdout())
	return err
}

func (s *script) setInput(_ *testscript.TestScript, lines []string) error {
	s.input = strings.Join(lines, "\n") + "\n"
	return nil
}

func openSSH(program string) func(*script, *testscript.TestScript, []string) error {
	return func(s *script, ts *testscript.TestScript, args []string) error { return s.client(ts, program, args) }
}

func (s *script) client(ts *testscript.TestScript, program string, args []string) error {
	ssh := s.command(ts, program, append(openSSHOptions(ts.Getenv("WORK"), ts.Getenv("SSH_PORT")), args...)...)
	ssh.Stdin, ssh.Stdout, ssh.Stderr = strings.NewReader(s.input), ts.Stdout(), ts.Stderr()
	s.input = ""
	err := ssh.Run()
	s.status = ssh.ProcessState.ExitCode()
	return err
}

func (s *script) checkStatus(_ *testscript.TestScript, args []string) error {
	if strconv.Itoa(s.status) != args[0] {
		return fmt.Errorf("the exit status was %d", s.status)
	}
	return nil
}

// openSSHOptions keep the client away from the user's own keys and settings.
// The alias makes it hold every server of a script to the first one's host key.
func openSSHOptions(folder, port string) []string {
	return []string{
		"-F", os.DevNull, "-o", "Port=" + port, "-o", "BatchMode=yes", "-o", "LogLevel=ERROR",
		"-o", "IdentityFile=none", "-o", "IdentityAgent=none", "-o", "HostKeyAlias=warren",
		"-o", "StrictHostKeyChecking=accept-new", "-o", "UserKnownHostsFile=" + folder + "/known_hosts",
	}
}

func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %s", args[1])
	}
	ts.Setenv(args[0], match[1])
}

func (s *script) attend(ts *testscript.TestScript, _ []string) error {
	ssh := s.command(ts, "ssh", append(openSSHOptions(ts.Getenv("WORK"), ts.Getenv("SSH_PORT")), "-T", "play@127.0.0.1")...)
	stdin, err := ssh.StdinPipe()
	ts.Check(err)
	stdout, err := ssh.StdoutPipe()
	ts.Check(err)
	ts.Check(ssh.Start())
	ts.Defer(func() { _, _ = ssh.Process.Kill(), ssh.Wait() })
	s.typing, s.hearing = stdin, bufio.NewReader(stdout)
	return nil
}

func (s *script) await(ts *testscript.TestScript, args []string) error {
	_, _ = io.WriteString(s.typing, s.input) // if ssh has ended, so has its output
	s.input = ""
	for {
		text, err := s.hearing.ReadString('\n')
		if fmt.Fprint(ts.Stdout(), text); strings.Contains(text, args[0]) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
