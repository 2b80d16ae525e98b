// Server is an SSH server with two commands of its own, built on Warren's
// session and sshserver packages. See docs/embedding.md.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"warren/session"
	"warren/sshserver"
)

var commands = []session.Command{
	{Name: "greet", Args: "NAME", Summary: "Say hello", Run: greet},
	{Name: "add", Summary: "Add up numbers", Menu: 1, Run: add},
}

// greet prints one styled line.
func greet(s *session.Session, args []string) error {
	if len(args) != 1 {
		return session.ErrUsage
	}
	s.Print(session.Text(session.Normal, "Hello, ").And(session.Good, args[0]))
	return nil
}

// add opens a screen, which receives the player's lines until they type quit.
func add(s *session.Session, _ []string) error {
	total := 0
	s.Goto(&session.Screen{
		Prompt: func() string { return "add" },
		Show:   func() { s.Print(session.Text(session.Title, "Type numbers, then quit.")) },
		Otherwise: func(input string) {
			number, err := strconv.Atoi(input)
			if err != nil {
				s.Warn("That is not a whole number.")
				return
			}
			total += number
			s.Print(session.Text(session.Normal, fmt.Sprintf("The total is %d.", total)))
		},
	})
	return nil
}

func handle(ctx context.Context, conn *session.Conn, client sshserver.Client) int {
	return session.Run(ctx, conn, session.Options{
		Commands: func() []session.Command { return commands },
		Command:  client.Command,
	})
}

func serve(address, hostKeyPath string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	server, err := sshserver.New(sshserver.Options{HostKeyPath: hostKeyPath, Handler: handle})
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	fmt.Println("Listening on", listener.Addr())
	return server.Serve(ctx, listener)
}

func main() {
	address := flag.String("listen", "127.0.0.1:2222", "the address to listen on")
	hostKeyPath := flag.String("host-key", "host_key", "the file of the host key, which is created if it is missing")
	flag.Parse()
	if err := serve(*address, *hostKeyPath); err != nil {
		log.Fatal(err)
	}
}
