package e2e

import (
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
)

const takenOver = "You have come back on another connection"

func TestAGameBegunOverSSHIsFinishedOverTelnet(t *testing.T) {
	server := serveLongHall(t)
	p := server.pipe()
	pass := claimName(p.Player, "Ann")
	p.Enter("play hall", "eeew").Expect("X..P.  EX", "Moves: 4")
	playtest.Check(t, p.Client.Close())

	back := tcpPlayer(t, server.listening["Telnet"])
	back.Enter("login Ann " + pass).Expect("You left hall unfinished after 4 moves")
	back.Enter("resume").Expect("X..P.  EX", "Moves: 4")
	back.Enter("eeee").Expect("won in 8 moves", "Recorded for Ann")
	back.Enter("resume").Expect("You have no unfinished game.")
}

func TestAGameOutlastsARestartAndTheLossOfItsFile(t *testing.T) {
	server, ann := serveLongHall(t), keyLogin(t, "Ann")
	server.connect(ann).Enter("play hall", "eeew").Expect("Moves: 4")
	server.stop()

	p := startServerIn(t, server.data, "--levels", t.TempDir()).connect(ann)
	p.Expect("You left hall unfinished after 4 moves")
	p.Enter("resume", "eeee").Expect("X..P.  EX", "won in 8 moves", "Recorded for Ann")
}

func TestAnInterruptedGameCanBeResumedButAQuitGameCannot(t *testing.T) {
	p := serveLongHall(t).pipe()
	try := func() {
		p.Enter("play hall", "ee", "maze", "q").Expect("which maze> ")
		if menu := p.Expect("warren> "); !strings.Contains(menu, "You left hall unfinished after 2 moves") {
			t.Errorf("no offer in:\n%s", menu)
		}
		p.Enter("resume", "resume").Expect("Moves: 2", "You are in a game now")
		p.Enter("q", "resume").Expect("Goodbye", "You have no unfinished game.")
	}
	try()
	claimName(p.Player, "Ann")
	try()
}

func TestANewConnectionTakesOverFromAStaleOne(t *testing.T) {
	server, ann := serveLongHall(t), keyLogin(t, "Ann")
	stale := server.connect(ann)
	stale.Enter("play hall", "ee").Expect("Moves: 2")
	server.connect(ann).Enter("resume").Expect("after 2 moves", "X..P   EX")
	stale.Expect(takenOver)
	stale.End()
}

// A countingConn counts the bytes that it receives.
type countingConn struct {
	net.Conn
	received atomic.Int64
}

func (c *countingConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.received.Add(int64(n))
	return n, err
}

// sshWindow is how many unread bytes the SSH client accepts before the server's writes block.
const sshWindow = 2 << 20

func TestAStaleConnectionThatHasStoppedReadingIsTakenOverToo(t *testing.T) {
	server, ann := serveLongHall(t, "--write-timeout=1h", "--input-rate=1000000"), keyLogin(t, "Ann")
	conn := &countingConn{Conn: dialTCP(t, server.listening["SSH"])}
	config := &ssh.ClientConfig{User: ann.User, Auth: []ssh.AuthMethod{ssh.PublicKeys(ann.Keys...)}, HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	secured, channels, requests, err := ssh.NewClientConn(conn, server.listening["SSH"], config)
	playtest.Check(t, err)
	input, _ := unreadShell(t, ssh.NewClient(secured, channels, requests))
	_, err = io.WriteString(input, "play hall\nee\n"+strings.Repeat("help\n", 5000))
	playtest.Check(t, err)
	playtest.Eventually(t, "the stale connection's window is full", func() bool { return conn.received.Load() >= sshWindow })

	server.connect(ann).Enter("resume").Expect("after 2 moves", "X..P   EX")
}

func TestARemoteCommandBesideAGameEndsNothing(t *testing.T) {
	server, ann := serveLongHall(t), keyLogin(t, "Ann")
	remote := func(command string) *playtest.SSHPlayer {
		login := ann
		login.Command = command
		return server.connect(login)
	}
	p := server.connect(ann)
	p.Enter("play hall").Expect("Moves: 0")
	assertEqual(t, "the status of a resume with no move to go on from", remote("resume").Status(), 1)
	p.Enter("e").Expect("Moves: 1")
	assertEqual(t, "the status of scores", remote("scores hall").Status(), 0)
	beside := remote("play hall")
	beside.Enter("eeeeee").Expect("Recorded for Ann")
	p.Enter("e").Expect("Moves: 2")

	remote("resume").Expect("Moves: 2")
	p.Expect(takenOver)
}
