package sshserver_test

import (
	"context"
	"crypto/rand"
	"net"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"warren/internal/fair"
	"warren/internal/testkit/playtest"
	"warren/session"
	"warren/sshserver"
)

// listenWith starts a server that runs a handler, and returns its address.
func listenWith(t *testing.T, options sshserver.Options, handle func(context.Context, sshserver.Client)) string {
	t.Helper()
	options.HostKeyPath = filepath.Join(t.TempDir(), "key")
	options.Handler = func(ctx context.Context, _ *session.Conn, client sshserver.Client) int {
		handle(ctx, client)
		return 0
	}
	server, err := sshserver.New(options)
	playtest.Check(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	playtest.Check(t, err)
	stopped := make(chan error)
	go func() { stopped <- server.Serve(t.Context(), listener) }()
	t.Cleanup(func() { playtest.Check(t, <-stopped) })
	return listener.Addr().String()
}

func TestAClosedChannelKeepsItsPlaceUntilItsHandlerReturns(t *testing.T) {
	var returned atomic.Int32
	client := dial(t, listenWith(t, sshserver.Options{Limits: sshserver.Limits{Channels: 2}}, func(ctx context.Context, _ sshserver.Client) {
		fair.Penalise(ctx, time.Hour)
		returned.Add(1)
	}))
	for range 2 {
		channel, err := client.NewSession()
		playtest.Check(t, err)
		playtest.Check(t, channel.Shell())
		playtest.Check(t, channel.Close())
	}
	if _, err := client.NewSession(); err == nil || returned.Load() > 0 {
		t.Errorf("a third channel has the error %v, and %d handlers have returned", err, returned.Load())
	}
	playtest.Check(t, client.Close())
	playtest.Eventually(t, "the hang-up ends both penalties", func() bool { return returned.Load() == 2 })
}

func TestCommandsInARowShareOneConnectionAndAreNeverRefused(t *testing.T) {
	counts := fair.NewPerConnection(func() *atomic.Int32 { return new(atomic.Int32) })
	counted := make(chan int32, 1)
	address := listenWith(t, sshserver.Options{Limits: sshserver.Limits{Channels: 1}}, func(ctx context.Context, _ sshserver.Client) {
		counted <- counts.Of(ctx).Add(1)
	})
	for range 2 {
		client := dial(t, address)
		for i := range int32(200) {
			channel, err := client.NewSession()
			playtest.Check(t, err)
			playtest.Check(t, channel.Run("count"))
			if count := <-counted; count != i+1 {
				t.Fatalf("command %d was counted as its connection's number %d", i+1, count)
			}
		}
	}
}

func TestACertificateCountsAsItsKeyButNeverAsATeacher(t *testing.T) {
	key := playtest.NewKey(t)
	certificate := &ssh.Certificate{Key: key.PublicKey(), CertType: ssh.UserCert, ValidPrincipals: []string{"ann"}, ValidBefore: ssh.CertTimeInfinity}
	playtest.Check(t, certificate.SignCert(rand.Reader, playtest.NewKey(t)))
	certified, err := ssh.NewCertSigner(certificate, key)
	playtest.Check(t, err)
	clients := make(chan sshserver.Client, 1)
	address := listenWith(t, sshserver.Options{IsTeacher: func(string) bool { return true }}, func(_ context.Context, client sshserver.Client) {
		clients <- client
	})
	for signer, want := range map[ssh.Signer]string{key: "", certified: ssh.FingerprintSHA256(certificate)} {
		playtest.Login{User: "ann", Keys: []ssh.Signer{signer}}.Connect(t, address)
		if got := <-clients; got.Key != ssh.FingerprintSHA256(key.PublicKey()) || got.Certificate != want {
			t.Errorf("the client is %+v, want the certificate %q", got, want)
		}
	}
	if _, err := (playtest.Login{User: "teacher", Keys: []ssh.Signer{certified}}).Dial(address); err == nil {
		t.Error("a certificate logged in as a teacher")
	}
}

func TestAClientThatFillsTheErrorStreamIsDisconnected(t *testing.T) {
	client := dial(t, listenWith(t, sshserver.Options{}, func(ctx context.Context, _ sshserver.Client) { <-ctx.Done() }))
	channel, requests, err := client.OpenChannel("session", nil)
	playtest.Check(t, err)
	go ssh.DiscardRequests(requests)
	_, err = channel.SendRequest("shell", true, nil)
	playtest.Check(t, err)
	// SSH's window would allow this much, and hold it all.
	for sent := 0; err == nil && sent < 1<<20; sent += 100 {
		_, err = channel.Stderr().Write(make([]byte, 100))
	}
	closed := make(chan error, 1)
	go func() { closed <- client.Wait() }()
	playtest.Eventually(t, "the connection is closed", func() bool { return len(closed) > 0 })
}
