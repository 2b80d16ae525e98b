//go:build unix

package servicetest

import (
	"os"
	"syscall"
	"testing"

	"warren/internal/testkit/playtest"
)

// notRoot gives a folder to a user that PostgreSQL will run as.
func notRoot(tb testing.TB, folder string) *syscall.SysProcAttr {
	tb.Helper()
	if os.Geteuid() != 0 {
		return nil
	}
	const nobody = 65534
	playtest.Check(tb, os.Chown(folder, nobody, nobody))
	return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
}
