package main

import (
	"bufio"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/crypto/ssh"

	"warren/internal/client/load"
)

const (
	anyLoopbackPort = "127.0.0.1:0"
	readyLine       = "Press Ctrl-C to stop."
	sshdPath        = "/usr/sbin/sshd"
)

// A starter starts one kind of server in an empty folder, and adjusts the load's options to suit it.
type starter func(b *bench, folder string, options *load.Options) (*server, error)

// A server is a running process, with its children.
type server struct {
	command *exec.Cmd
	// listening holds the server's addresses by name: "SSH", and for Warren also "Metrics", "Telnet" or "Web".
	listening map[string]string
}

func startWarren(b *bench, folder string, _ *load.Options) (*server, error) {
	return b.start(readyLine, b.warren, "serve", "--data", folder,
		"--ssh", anyLoopbackPort, "--metrics", anyLoopbackPort, "--telnet", "off", "--web", "off")
}

var startFloor, startNoGame = withFixedAnswers("floor"), withFixedAnswers("no-game")

// withFixedAnswers returns the starter of a subcommand that answers each line with as many bytes as Warren did.
func withFixedAnswers(subcommand string) starter {
	return func(b *bench, folder string, options *load.Options) (*server, error) {
		options.Unchecked = true
		return b.startSelf(subcommand, filepath.Join(folder, "key"), strconv.Itoa(b.answerSize))
	}
}

func startTea(b *bench, folder string, options *load.Options) (*server, error) {
	options.Unchecked = true
	return b.startSelf("tea", filepath.Join(folder, "key"))
}

// startSelf runs one of this program's own server subcommands in a new process.
func (b *bench) startSelf(args ...string) (*server, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return b.start(readyLine, self, args...)
}

const sshdSettings = `ListenAddress %[1]s
HostKey %[2]s/key
AuthorizedKeysFile %[2]s/key.pub
AuthenticationMethods publickey
ForceCommand exec %[3]s play --data %[2]s
# A user's own start-up files are no part of sshd's cost.
SetEnv HOME=%[2]s
PermitUserRC no
DisableForwarding yes
StrictModes no
PrintMotd no
PrintLastLog no
PidFile none
MaxStartups 1000
`

// startSSHD starts an sshd that lets the current user log in. It generates one key, which
// serves as both the user's key and the host key.
func startSSHD(b *bench, folder string, options *load.Options) (*server, error) {
	me, err := user.Current()
	if err != nil {
		return nil, err
	}
	if options.Key, err = writeKey(filepath.Join(folder, "key")); err != nil {
		return nil, err
	}
	options.User = me.Username
	// sshd cannot choose a port itself.
	free, err := net.Listen("tcp", anyLoopbackPort)
	if err != nil {
		return nil, err
	}
	settings := filepath.Join(folder, "sshd_config")
	if err := errors.Join(free.Close(), os.WriteFile(settings, fmt.Appendf(nil, sshdSettings, free.Addr(), folder, b.warren), 0o600)); err != nil {
		return nil, err
	}
	s, err := b.start("Server listening", sshdPath, "-D", "-e", "-f", settings)
	if err == nil {
		s.listening["SSH"] = free.Addr().String()
	}
	return s, err
}

func writeKey(path string) (ssh.Signer, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := ssh.MarshalPrivateKey(private, "")
	if err != nil {
		return nil, err
	}
	key, err := ssh.NewSignerFromKey(private)
	if err != nil {
		return nil, err
	}
	return key, errors.Join(
		os.WriteFile(path, pem.EncodeToMemory(block), 0o600),
		os.WriteFile(path+".pub", ssh.MarshalAuthorizedKey(key.PublicKey()), 0o600),
	)
}

func readKey(path string) (ssh.Signer, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return ssh.ParsePrivateKey(text)
}

// start runs a program on the cores reserved for servers, and returns when the program
// prints a line that begins with ready.
func (b *bench) start(ready, program string, args ...string) (*server, error) {
	command := exec.Command("taskset", append([]string{"--cpu-list", b.serverCores, program}, args...)...)
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	// A setting such as WARREN_DATABASE would send the load to somebody's real data.
	command.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "WARREN_") })
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	command.Stderr = command.Stdout
	if err := command.Start(); err != nil {
		return nil, err
	}
	s := &server{command: command, listening: map[string]string{}}
	var printed []string
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), ready) {
			go io.Copy(io.Discard, output) //nolint:errcheck // it ends with the process
			return s, nil
		}
		printed = append(printed, lines.Text())
		if words := strings.Fields(lines.Text()); len(words) == 2 {
			s.listening[words[0]] = words[1]
		}
	}
	s.stop()
	return nil, fmt.Errorf("%s did not start: %s", program, strings.Join(printed, "\n"))
}

func (s *server) stop() {
	_ = s.command.Process.Kill() // fails only if the process has already exited
	_ = s.command.Wait()
}
