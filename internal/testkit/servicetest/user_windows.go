package servicetest

import (
	"syscall"
	"testing"
)

func unprivilegedUser(tb testing.TB, _ string) *syscall.SysProcAttr {
	tb.Helper()
	tb.Skip("PostgreSQL is stopped by a signal, which Windows lacks")
	return nil
}
