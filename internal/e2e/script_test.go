package e2e

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"warren/internal/testkit/servicetest"
	"warren/internal/testkit/storetest"
)

// TestScripts drives the real binary, and OpenSSH against it. Beyond
// testscript's own commands, a script has:
//
//	serve [FLAG...]   start a server on free ports, and print its start-up text
//	stop-server       send it SIGTERM, and print its log
//	new-database VAR  under [postgres], set a variable to the URL of an empty one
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
			env.Setenv("PATH", filepath.Dir(program())+string(filepath.ListSeparator)+env.Getenv("PATH"))
			env.Values[scriptKey{}] = &script{t: env.T().(testing.TB), env: env.Vars}
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "postgres" {
				return false, fmt.Errorf("there is no condition %q", name)
			}
			return storetest.OnPostgres(), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"serve":        scriptCommand((*script).serve),
			"stop-server":  scriptCommand((*script).stop),
			"new-database": scriptCommand((*script).newDatabase),
			"input":        scriptCommand((*script).setInput),
			"ssh":          scriptCommand(openSSH("ssh")),
			"scp":          scriptCommand(openSSH("scp")),
			"sftp":         scriptCommand(openSSH("sftp")),
			"capture":      capture,
			"attend":       scriptCommand((*script).attend),
			"await":        scriptCommand((*script).await),
			"status":       scriptCommand((*script).checkStatus),
		},
	})
}

type scriptKey struct{}

// A script is the state that one script's commands share.
type script struct {
	env         []string
	t           testing.TB
	servers     []*exec.Cmd
	guestInput  io.Writer // the input of the ssh that attend started
	guestOutput *bufio.Reader
	log         *serverLog
	input       string
	status      int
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

// serve starts a server. On PostgreSQL it starts two nodes behind HAProxy, unless the script names a
// database.
func (s *script) serve(ts *testscript.TestScript, args []string) (err error) {
	s.servers, s.log = nil, newServerLog(s.t)
	nodes := make([]servicetest.Listeners, 1)
	if storetest.OnPostgres() && !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--database") }) {
		nodes, args = append(nodes, nil), slices.Concat(args, balancerFlags(), backendOf(s.t, ts.Getenv("WORK")).flags())
	}
	for i := range nodes {
		if nodes[i], err = s.startNode(ts, args); err != nil {
			return err
		}
	}
	listening := nodes[0]
	if len(nodes) > 1 {
		listening = servicetest.HAProxy(s.t, nodes...)
	}
	for service, address := range listening {
		_, port, _ := net.SplitHostPort(address)
		ts.Setenv(strings.ToUpper(service)+"_PORT", port)
	}
	return nil
}

func (s *script) startNode(ts *testscript.TestScript, args []string) (servicetest.Listeners, error) {
	server := s.command(ts, program(), append(serveOnFreePorts(), args...)...)
	server.Stderr, server.SysProcAttr = s.log.pipe, dieWithTests()
	stdout, err := server.StdoutPipe()
	ts.Check(err)
	ts.Check(server.Start())
	ts.Defer(func() { _, _ = server.Process.Kill(), server.Wait() })
	s.servers = append(s.servers, server)

	listening, err := readListeners(io.TeeReader(stdout, ts.Stdout()))
	if err != nil {
		return nil, errors.Join(err, server.Wait(), errors.New(s.log.String()))
	}
	return listening, nil
}

func (s *script) stop(ts *testscript.TestScript, _ []string) (err error) {
	for _, server := range s.servers {
		err = errors.Join(err, server.Process.Signal(syscall.SIGTERM), server.Wait())
	}
	_, _ = io.WriteString(ts.Stdout(), s.log.String())
	return err
}

func (s *script) newDatabase(ts *testscript.TestScript, args []string) error {
	ts.Setenv(args[0], string(storetest.NewPostgres(s.t)))
	return nil
}

func (s *script) setInput(_ *testscript.TestScript, lines []string) error {
	s.input = strings.Join(lines, "\n") + "\n"
	return nil
}

func openSSH(name string) func(*script, *testscript.TestScript, []string) error {
	return func(s *script, ts *testscript.TestScript, args []string) error { return s.client(ts, name, args) }
}

func (s *script) client(ts *testscript.TestScript, name string, args []string) error {
	ssh := s.command(ts, name, append(openSSHOptions(ts.Getenv("WORK"), ts.Getenv("SSH_PORT")), args...)...)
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
	s.guestInput, s.guestOutput = stdin, bufio.NewReader(stdout)
	return nil
}

func (s *script) await(ts *testscript.TestScript, args []string) error {
	_, _ = io.WriteString(s.guestInput, s.input) // if ssh has ended, so has its output
	s.input = ""
	for {
		text, err := s.guestOutput.ReadString('\n')
		if fmt.Fprint(ts.Stdout(), text); strings.Contains(text, args[0]) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
