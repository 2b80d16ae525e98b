package sshserver_test

import (
	"context"
	"errors"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
	"warren/session"
	"warren/sshserver"
)

func runSession(ctx context.Context, conn *session.Conn, client sshserver.Client) int {
	return session.Run(ctx, conn, session.Options{Command: client.Command})
}

// listen adds the required options, starts a server, and returns its address.
func listen(t *testing.T, options sshserver.Options) string {
	t.Helper()
	options.HostKeyPath, options.Handler = filepath.Join(t.TempDir(), "key"), runSession
	server, err := sshserver.New(options)
	playtest.Check(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	playtest.Check(t, err)
	stopped := make(chan error)
	go func() { stopped <- server.Serve(t.Context(), listener) }()
	t.Cleanup(func() { playtest.Check(t, <-stopped) })
	return listener.Addr().String()
}

func dial(t *testing.T, address string) *ssh.Client {
	t.Helper()
	client, err := ssh.Dial("tcp", address, &ssh.ClientConfig{User: "play", HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	playtest.Check(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func TestALimitHasItsDefaultUnlessItIsSet(t *testing.T) {
	for set, want := range map[int]int{0: 10, 3: 3} {
		client := dial(t, listen(t, sshserver.Options{Limits: sshserver.Limits{Channels: set}}))
		for range want {
			_, err := client.NewSession()
			playtest.Check(t, err)
		}
		_, err := client.NewSession()
		if refusal, ok := errors.AsType[*ssh.OpenChannelError](err); !ok || refusal.Reason != ssh.ResourceShortage {
			t.Errorf("with Channels set to %d, channel %d has the error %v", set, want+1, err)
		}
	}
}

func TestASessionHasItsLineLimits(t *testing.T) {
	for set, want := range map[int]string{0: "The limit is 4096 characters.", 20: "The limit is 20 characters."} {
		shell, err := dial(t, listen(t, sshserver.Options{LineLimits: sshserver.LineLimits{Line: set}})).NewSession()
		playtest.Check(t, err)
		var output strings.Builder
		shell.Stdin, shell.Stdout = strings.NewReader(strings.Repeat("a", 4097)+"\n"), &output
		playtest.Check(t, shell.Shell())
		playtest.Check(t, shell.Wait())
		if !strings.Contains(output.String(), want) {
			t.Errorf("with Line set to %d, the output is %q", set, output.String())
		}
	}
}

func TestNewRejectsOptionsThatCannotWork(t *testing.T) {
	key := filepath.Join(t.TempDir(), "key")
	for _, c := range []struct {
		want    string
		options sshserver.Options
	}{
		{"HostKeyPath", sshserver.Options{Handler: runSession}},
		{"Handler", sshserver.Options{HostKeyPath: key}},
		{"negative", sshserver.Options{HostKeyPath: key, Handler: runSession, Limits: sshserver.Limits{Channels: -1}}},
		{"negative", sshserver.Options{HostKeyPath: key, Handler: runSession, LineLimits: sshserver.LineLimits{Idle: -time.Second}}},
	} {
		if _, err := sshserver.New(c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("the error is %v, want it to mention %q", err, c.want)
		}
	}
}
