package sshserver_test

import (
	"context"
	"io"
	"net"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
	"warren/internal/transport/gate"
	"warren/sshserver"
)

// listenFull starts a server whose only place is taken, and returns its address.
func listenFull(t *testing.T) string {
	t.Helper()
	options := sshserver.Options{Gate: gate.New(gate.Options{MaxConnections: 1}), IsTeacher: func(string) bool { return true }}
	address := listenWith(t, options, func(context.Context, sshserver.Client) {})
	dial(t, address)
	return address
}

func newTeacher(t *testing.T) playtest.Login {
	return playtest.Login{User: "teacher", Keys: []ssh.Signer{playtest.NewKey(t)}}
}

func TestTheOldestStalledLogInGivesWayToATeacher(t *testing.T) {
	address := listenFull(t)
	var stalled []net.Conn
	for range sshserver.ReserveSize {
		conn, err := net.Dial("tcp", address)
		playtest.Check(t, err)
		defer conn.Close()
		_, err = io.WriteString(conn, "SSH-2.0-stalled\r\n")
		playtest.Check(t, err)
		stalled = append(stalled, conn)
	}
	newTeacher(t).Connect(t, address).End()
	playtest.Piped(t, stalled[0], stalled[0]).End()
}

func TestTeachersKeepTheirPlacesInTheReserve(t *testing.T) {
	address, teacher := listenFull(t), newTeacher(t)
	var clients []*ssh.Client
	for range sshserver.ReserveSize {
		clients = append(clients, teacher.Connect(t, address).Client)
	}
	if _, err := teacher.Dial(address); err == nil || !strings.Contains(err.Error(), gate.FullMessage) {
		t.Errorf("one teacher too many has the error %v", err)
	}
	_, err := clients[0].NewSession()
	playtest.Check(t, err)
	playtest.Check(t, clients[0].Close())
	playtest.Eventually(t, "a place is free", func() bool {
		client, err := teacher.Dial(address)
		return err == nil && client.Close() == nil
	})
}
