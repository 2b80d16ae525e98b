// Package e2e holds Warren's end-to-end tests. They build the warren program, run
// it as a process, and use it as players, teachers and operators do.
//
// Files named helper_*_test.go hold what several tests share. The tests use SQLite
// and one server. When WARREN_TEST_POSTGRES is set, as it is by .ci/nodes, most of
// them use PostgreSQL, NATS and two nodes behind HAProxy instead.
package e2e
