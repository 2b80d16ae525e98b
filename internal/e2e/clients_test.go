//go:build unix

package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/creack/pty"

	"warren/internal/testkit/playtest"
)

// A realClient is a program that people connect with.
type realClient struct {
	name, debianPackage, listener string
	command                       string // with $HOST, $PORT and $KEY
	lineMode                      bool   // it sends whole lines, even in a terminal
}

var realClients = []realClient{
	{name: "OpenSSH", debianPackage: "openssh-client", listener: "SSH", command: "ssh -F none -o IdentityFile=none -o IdentityAgent=none " +
		"-o UserKnownHostsFile=/dev/null -o StrictHostKeyChecking=no -o LogLevel=error -p $PORT play@$HOST"},
	{name: "plink", debianPackage: "putty-tools", listener: "SSH", command: "plink -batch -noagent -noshare -no-antispoof -hostkey $KEY -P $PORT play@$HOST"},
	{name: "dbclient", debianPackage: "dropbear-bin", listener: "SSH", command: "dbclient -y -y -p $PORT play@$HOST"},
	{name: "paramiko", debianPackage: "python3-paramiko", listener: "SSH", command: "/usr/bin/python3 testdata/paramiko_client.py $HOST $PORT"},
	{name: "telnet", debianPackage: "inetutils-telnet", listener: "Telnet", command: "inetutils-telnet $HOST $PORT"},
	{name: "netcat", debianPackage: "netcat-openbsd", listener: "Telnet", command: "nc.openbsd $HOST $PORT", lineMode: true},
}

// realClientNamed returns one of realClients, and skips the test if it is not installed.
func realClientNamed(t *testing.T, name string) realClient {
	t.Helper()
	client := realClients[slices.IndexFunc(realClients, func(c realClient) bool { return c.name == name })]
	client.require(t)
	return client
}

func (c realClient) require(t *testing.T) {
	t.Helper()
	executable := strings.Fields(c.command)[0]
	_, err := exec.LookPath(executable)
	if c.name == "paramiko" {
		err = exec.Command(executable, "-c", "import paramiko").Run()
	}
	if err != nil {
		playtest.Require(t, fmt.Errorf("%s is absent (Debian package %s): %w", c.name, c.debianPackage, err))
	}
}

// commandFor returns the command that connects the client to a server, with an empty home folder and no
// agent.
func (c realClient) commandFor(t *testing.T, server *testServer, flags ...string) *exec.Cmd {
	t.Helper()
	host, port, err := net.SplitHostPort(server.listening[c.listener])
	playtest.Check(t, err)
	values := map[string]string{"HOST": host, "PORT": port, "KEY": offeredFingerprint(t, server)}
	args := strings.Fields(os.Expand(c.command, func(name string) string { return values[name] }))
	command := exec.CommandContext(t.Context(), args[0], append(flags, args[1:]...)...)
	home := t.TempDir()
	command.Env = []string{"HOME=" + home, "PUTTYDIR=" + home, "TERM=xterm"}
	return command
}

// inTerminal starts a program in an 80 by 24 terminal.
func inTerminal(t *testing.T, command *exec.Cmd) *playtest.Player {
	t.Helper()
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Cols: 80, Rows: 24})
	playtest.Check(t, err)
	t.Cleanup(func() { _ = terminal.Close() })
	return playtest.Windowed(t, terminal, terminal, 80, 24)
}

func TestRealClientsWinInATerminal(t *testing.T) {
	server := startServer(t)
	for _, client := range realClients {
		t.Run(client.name, func(t *testing.T) {
			client.require(t)
			command := client.commandFor(t, server)
			p := inTerminal(t, command)
			p.See("warren>")
			p.Type("plax\x7fy maze1\r").See("Moves: 0")
			if client.lineMode {
				p.Type("ee\r").See("Moves: 2")
			} else {
				assertEqual(t, "the number of boards", strings.Count(p.Type(right+right).See("Moves: 2"), "Moves:"), 1)
			}
			p.Type("ssww\r").See("won in 6 moves", "Play again?")
			p.Type("no\r").See("Goodbye", "warren>")
			p.Type("quit\r")
			if client.lineMode {
				p.Type("\x04") // netcat outlives the connection until its input ends
			}
			p.End()
			playtest.Check(t, command.Wait())
		})
	}
}

func TestRealClientsWinThroughAPipe(t *testing.T) {
	server := startServer(t)
	for _, client := range realClients {
		t.Run(client.name, func(t *testing.T) {
			client.require(t)
			var flags []string
			if client.name == "plink" || client.name == "dbclient" {
				flags = []string{"-T"} // without it, they ask for a terminal even on a pipe
			}
			command := client.commandFor(t, server, flags...)
			input, err := command.StdinPipe()
			playtest.Check(t, err)
			output, err := command.StdoutPipe()
			playtest.Check(t, err)
			command.Stderr = command.Stdout
			playtest.Check(t, command.Start())

			p := playtest.Piped(t, input, output)
			p.Type("play maze1\n" + maze1Solution + "\n").Expect("won in 6 moves")
			p.Type("no\nquit\n").Expect("Goodbye")
			if client.lineMode {
				playtest.Check(t, input.Close())
			}
			if seen := p.End(); client.name != "telnet" { // telnet may negotiate a terminal even on a pipe
				assertLacks(t, seen, "\x1b")
			}
			playtest.Check(t, command.Wait())
		})
	}
}

func TestRealClientsTinTinWinsInLineMode(t *testing.T) {
	tinTin := realClient{name: "TinTin++", debianPackage: "tintin++", listener: "Telnet", command: "/usr/games/tt++ -G -T"}
	tinTin.require(t)
	server := startServer(t)
	// An alias works only on a line that TinTin++ edits itself.
	script := "#alias {finish} {ssww};#event {IAC GA} {#showme {LINE MODE};#unevent {IAC GA}};#session warren " + strings.Replace(server.listening["Telnet"], ":", " ", 1)
	command := tinTin.commandFor(t, server, "-e", script)
	p := inTerminal(t, command)
	p.Expect("LINE MODE")
	p.Type("plax\x7fy maze1\r").Expect("Moves: 0")
	p.Type("ee\r").Expect("Moves: 2")
	p.Type("finish\r").Expect("won in 6 moves", "Play again?")
	p.Type("no\r").Expect("Goodbye")
	p.Type("#end\r").End()
	playtest.Check(t, command.Wait())
}

func TestRealClientsTelnetSendsItsCommands(t *testing.T) {
	// One process, because HAProxy drops the byte of a Synch that TCP sends as urgent.
	command := realClientNamed(t, "telnet").commandFor(t, startProcess(t, t.TempDir()).testServer)
	p := inTerminal(t, command)
	send := func(name string) {
		p.Type("\x1d").Expect("telnet> ")
		p.Type("send " + name + "\r")
	}
	p.Expect("warren>")
	p.Type("junk\x01").Expect("junk", "\x1b[8C") // only Warren's editor moves the cursor for Ctrl-A
	send("synch ayt")
	p.Expect("Warren is here.")
	p.Type("\x05x").See("warren> junkx\n")
	send("el ayt")
	p.Expect("Warren is here.")
	p.Type("quit\r").End()
	playtest.Check(t, command.Wait())
}
