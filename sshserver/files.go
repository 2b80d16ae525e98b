package sshserver

import (
	"context"
	"fmt"
	"io"
	"regexp"

	gossh "golang.org/x/crypto/ssh"
)

// A FileHandler serves SFTP to a teacher until the stream ends, and returns an
// exit status. The client shows its user whatever is written to messages.
type FileHandler func(stream io.ReadWriter, messages io.Writer, client Client) int

// oldSCP matches the remote command that scp sends when it uses its old protocol
// in place of SFTP.
var oldSCP = regexp.MustCompile(`^scp( -\w+)* -[tf]( |$)`)

func asksForSFTP(request *gossh.Request) bool {
	var subsystem struct{ Name string }
	return request.Type == "subsystem" && gossh.Unmarshal(request.Payload, &subsystem) == nil && subsystem.Name == "sftp"
}

// serveFiles runs a session that asked for SFTP or the old scp protocol. It serves
// only SFTP, and only to a teacher.
func (s *Server) serveFiles(ctx context.Context, c *channel, client Client) int {
	refusal := "only a teacher may copy files: log in as teacher, with a listed key"
	switch {
	case !client.AsTeacher || s.options.Files == nil:
	case client.Command != "":
		refusal = "the old scp protocol is not served: leave out -O, or before OpenSSH 9 use sftp"
	default:
		defer context.AfterFunc(ctx, func() { _ = c.Close() })()
		return s.options.Files(c, c.Stderr(), client)
	}
	_, _ = fmt.Fprintln(c.Stderr(), "warren:", refusal) // fails only if the client has gone
	return 1
}
