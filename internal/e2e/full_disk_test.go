//go:build unix

package e2e

import (
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/storetest"
)

const orderNotSavedYet = "That is in force, but it is not saved yet"

// fillDisk makes a server's writes fail until the returned function is called. On SQLite, it
// limits the size of the process's files to 0.
func fillDisk(t *testing.T, server *serverProcess) (makeRoom func()) {
	t.Helper()
	if storetest.OnPostgres() {
		return failWritesOnPostgres(t, backendOf(t, server.data).database, "disk_full", "games", "players", "switches")
	}
	if _, err := exec.LookPath("prlimit"); err != nil {
		t.Skip("there is no prlimit to stop the server's writes")
	}
	limit := func(size string) {
		playtest.Check(t, exec.Command("prlimit", "--pid", strconv.Itoa(server.process.Pid), "--fsize="+size+":").Run())
	}
	limit("0")
	return func() { limit("unlimited") }
}

func TestAWinOnAFullDiskIsSavedWhenThereIsRoom(t *testing.T) {
	t.Parallel()
	server := startProcess(t, t.TempDir())
	p := server.pipe()
	claimName(p.Player, "Ann")
	makeRoom := fillDisk(t, server)
	p.Enter("play maze1", maze1Solution).Expect("Congratulations", "This game was not saved yet", "keep trying")
	playtest.Check(t, p.Client.Close())
	makeRoom()
	playtest.Eventually(t, "the win is ranked", func() bool { return strings.Contains(server.run("scores maze1"), "Ann") })
}

func TestAGameIsNotResumedFromAnEarlierStateOnAFullDisk(t *testing.T) {
	t.Parallel()
	server := startProcess(t, t.TempDir())
	first, second := server.pipe(), server.pipe()
	login := claimNameForLogin(first.Player, "Ann")
	makeRoom := fillDisk(t, server)
	defer makeRoom()
	first.Enter("play maze1", "e").Expect("Moves: 1")
	second.Enter(login, "resume").Expect("Your unfinished game is not saved yet")
}

func TestSwitchesTakeEffectOnAFullDisk(t *testing.T) {
	t.Parallel()
	server := startProcess(t, t.TempDir())
	teacher, p := server.teacher(), server.pipe()
	closing := server.teacherLogin()
	closing.Command = "close"
	makeRoom := fillDisk(t, server)

	teacher.Enter("pause").Expect("Paused for everyone", orderNotSavedYet)
	assertContains(t, server.teach("who --json"), `"paused":true`)
	teacher.Enter("unpause").Expect("Play goes on for everyone") // this may succeed, as it has no row to delete
	p.Enter("play maze1", "e").Expect("Moves: 1")
	remote := server.connect(closing)
	assertContains(t, remote.End(), "Only class members can play now", orderNotSavedYet)
	assertEqual(t, "the exit status of close", remote.Status(), 0)

	makeRoom()
	server.stop()
	db := openDatabase(t, server.data)
	assertEqual(t, "the number of switches", storedValue[int](t, db, `SELECT count(*) FROM switches`), 1)
	assertEqual(t, "the switch", storedValue[string](t, db, `SELECT name FROM switches`), "closed")
}

func TestABanAndAMuteTakeEffectOnAFullDisk(t *testing.T) {
	t.Parallel()
	server := startProcess(t, t.TempDir())
	teacher, ann := server.teacher(), server.pipe()
	login := claimNameForLogin(ann.Player, "Ann")
	makeRoom := fillDisk(t, server)

	teacher.Enter("mute Ann").Expect("Ann is muted.", orderNotSavedYet)
	teacher.Enter("ban Ann").Expect("Ann is banned.", orderNotSavedYet)
	assertContains(t, ann.End(), "A teacher has banned you")
	server.pipe().Enter(login).Expect("banned")

	makeRoom()
	db := openDatabase(t, server.data)
	playtest.Eventually(t, "both are saved", func() bool {
		return storedValue[int](t, db, `SELECT count(*) FROM players WHERE banned AND muted`) == 1
	})
}

func TestSwitchesReachEveryNodeWithoutPostgreSQLAndTheLatestIsSaved(t *testing.T) {
	c := startCluster(t)
	first, second, p := c.on(0, c.teacher), c.on(1, c.teacher), c.on(2, c.pipe)
	c.postgres.Stop()
	first.Enter("pause").Expect("Paused for everyone", orderNotSavedYet)
	second.Enter("who --json").Expect(`"paused":true`)
	second.Enter("unpause").Expect("Play goes on for everyone", orderNotSavedYet)
	p.Enter("play maze1", "e").Expect("Moves: 1")

	// Node 0 saves last, though its order is the older one.
	playtest.Check(t, c.nodes[0].process.Signal(syscall.SIGSTOP))
	c.postgres.Start()
	saved := func(node int) func() bool {
		return func() bool { return strings.Contains(c.nodes[node].log.String(), "saved a teacher's order") }
	}
	playtest.Eventually(t, "node 1 saves its order", saved(1))
	playtest.Check(t, c.nodes[0].process.Signal(syscall.SIGCONT))
	playtest.Eventually(t, "node 0 saves its order", saved(0))
	assertEqual(t, "the number of switches", c.count(`SELECT count(*) FROM switches`), 0)
}

func TestEndlessDeadlocksDoNotStopTheWriter(t *testing.T) {
	if !storetest.OnPostgres() {
		t.Skip("only PostgreSQL has deadlocks")
	}
	t.Parallel()
	server := startProcess(t, t.TempDir())
	p := server.pipe()
	claimName(p.Player, "Ann")
	mend := failWritesOnPostgres(t, backendOf(t, server.data).database, "deadlock_detected", "bests")
	p.Enter("play maze1", maze1Solution).Expect("This game was not saved")
	claimName(server.pipe().Player, "Bo")
	mend()
	playtest.Eventually(t, "the win is ranked", func() bool { return strings.Contains(server.run("scores maze1"), "Ann") })
}

// failWritesOnPostgres makes every write to the tables fail with one of PostgreSQL's conditions,
// until the returned function is called.
func failWritesOnPostgres(t *testing.T, db storetest.Database, condition string, tables ...string) (mend func()) {
	t.Helper()
	db.Exec(t, `CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE `+condition+`; END'`)
	for _, table := range tables {
		db.Exec(t, `CREATE TRIGGER fail BEFORE INSERT OR UPDATE OR DELETE ON `+table+` EXECUTE FUNCTION fail()`)
	}
	return func() { db.Exec(t, `DROP FUNCTION fail CASCADE`) }
}
