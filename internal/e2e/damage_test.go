package e2e

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"warren/internal/testkit/playtest"
)

// mustRefuse runs the program, checks that it fails, and returns its output. A server that
// starts when it should not is killed.
func mustRefuse(t *testing.T, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, program(), args...)
	output, _ := command.CombinedOutput() // the exit status says how it ended
	assertEqual(t, "the exit status of "+args[0], command.ProcessState.ExitCode(), failed)
	return string(output)
}

func mustRefuseToServe(t *testing.T, data string, flags ...string) string {
	t.Helper()
	return mustRefuse(t, serveCommand(data, flags...).Args[1:]...)
}

// backedUpSQLiteFolder returns the data folder of a stopped server on which Ann has won, and a
// backup of it. It uses SQLite even when the other tests use PostgreSQL.
func backedUpSQLiteFolder(t *testing.T) (data, backup string) {
	t.Helper()
	data, backup = t.TempDir(), filepath.Join(t.TempDir(), "backup.zip")
	server := launchProcess(t, data)()
	p := server.pipe()
	claimName(p.Player, "Ann")
	p.Enter("play maze1", maze1Solution).Expect("Recorded for Ann.")
	server.stop()
	mustRun(t, "backup", backup, "--data", data)
	return data, backup
}

func fileContents(t *testing.T, path string) []byte {
	t.Helper()
	contents, err := os.ReadFile(path)
	playtest.Check(t, err)
	return contents
}

func assertFileHolds(t *testing.T, path string, want []byte) {
	t.Helper()
	assertEqual(t, "whether "+path+" is unchanged", bytes.Equal(fileContents(t, path), want), true)
}

// backupWithEntries returns a copy of a backup in which some entries are replaced or added.
func backupWithEntries(t *testing.T, backup string, entries map[string][]byte) string {
	t.Helper()
	from, err := zip.OpenReader(backup)
	playtest.Check(t, err)
	defer from.Close()
	var packed bytes.Buffer
	to := zip.NewWriter(&packed)
	for _, file := range from.File {
		if _, replaced := entries[file.Name]; !replaced {
			playtest.Check(t, to.Copy(file))
		}
	}
	for name, contents := range entries {
		entry, err := to.CreateHeader(&zip.FileHeader{Name: name})
		playtest.Check(t, err)
		_, err = entry.Write(contents)
		playtest.Check(t, err)
	}
	playtest.Check(t, to.Close())
	path := filepath.Join(t.TempDir(), "changed.zip")
	playtest.Check(t, os.WriteFile(path, packed.Bytes(), 0o600))
	return path
}

func TestADamagedDatabaseIsRefusedByEveryCommand(t *testing.T) {
	t.Parallel()
	const page = 4096
	for name, damage := range map[string]struct {
		apply func([]byte) []byte
		cause string
	}{
		"empty":             {func([]byte) []byte { return nil }, "the file is empty"},
		"half is missing":   {func(db []byte) []byte { return db[:len(db)/page/2*page] }, "cut short"},
		"a byte is missing": {func(db []byte) []byte { return db[:len(db)-1] }, "cut short"},
		"six zeroed pages":  {func(db []byte) []byte { clear(db[3*page : 9*page]); return db }, "it is damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data, backup := backedUpSQLiteFolder(t)
			database := filepath.Join(data, "warren.db")
			goodBackup, damaged := fileContents(t, backup), damage.apply(fileContents(t, database))
			playtest.Check(t, os.WriteFile(database, damaged, 0o600))

			for _, refusal := range []string{
				mustRefuseToServe(t, data),
				mustRefuse(t, "backup", backup, "--data", data),
				// No PostgreSQL is needed, because the file is checked first.
				mustRefuse(t, "move", "--data", data, "--database", "postgres:///warren?host="+t.TempDir()),
			} {
				assertContains(t, refusal, "warren.db", damage.cause, "warren restore")
			}
			assertFileHolds(t, database, damaged)
			assertFileHolds(t, backup, goodBackup)

			mustRun(t, "restore", backup, "--data", data)
			badBackup := backupWithEntries(t, backup, map[string][]byte{"warren.db": damaged})
			assertContains(t, mustRefuse(t, "restore", badBackup, "--data", data), damage.cause, "earlier backup")
			assertContains(t, launchProcess(t, data)().run("scores maze1"), "Ann")
		})
	}
}

func TestADamagedHostKeyDoesNotReplaceAGoodBackup(t *testing.T) {
	t.Parallel()
	data, backup := backedUpSQLiteFolder(t)
	good := fileContents(t, backup)
	playtest.Check(t, os.Truncate(filepath.Join(data, "host_ed25519"), 0))
	assertContains(t, mustRefuse(t, "backup", backup, "--data", data), "cannot use the host key")
	assertFileHolds(t, backup, good)
}

func TestAFirstStartThatIsKilledIsNotTakenForDamage(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"warren.db.new", "warren.db.new-wal", "warren.db"} {
		data := t.TempDir()
		(&testServer{t: t, data: data}).teacherLogin()
		kill := startKillable(t, serveCommand(data))
		// This loop does not pause, so that the kill comes as early as it can.
		for giveUp := time.Now().Add(time.Minute); time.Now().Before(giveUp); {
			if len(matchingFiles(t, data, file))+len(matchingFiles(t, data, "warren.db")) > 0 {
				break
			}
		}
		kill()
		claimName(launchProcess(t, data)().pipe().Player, "Ann")
	}
}

func TestASecondServerOnASQLiteFolderRefuses(t *testing.T) {
	t.Parallel()
	first := launchProcess(t, t.TempDir())()
	assertContains(t, mustRefuseToServe(t, first.data), "another server is already running")
	mustRun(t, "backup", filepath.Join(t.TempDir(), "backup.zip"), "--data", first.data)
	first.kill()
	launchProcess(t, first.data)()
}

// startKillable starts a command, and returns a function that kills it and waits for it to exit.
func startKillable(t *testing.T, command *exec.Cmd) (kill func()) {
	t.Helper()
	command.SysProcAttr = dieWithTests()
	playtest.Check(t, command.Start())
	kill = func() { _, _ = command.Process.Kill(), command.Wait() } // both fail if it has exited already
	t.Cleanup(kill)
	return kill
}

func matchingFiles(t *testing.T, folder, pattern string) []string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(folder), pattern)
	playtest.Check(t, err)
	return names
}

func TestAKilledRestoreIsRefusedUntilItIsRunAgain(t *testing.T) {
	t.Parallel()
	data, backup := backedUpSQLiteFolder(t)
	goodBackup := fileContents(t, backup)
	manyLevels := map[string][]byte{}
	for i := range 30_000 {
		manyLevels[fmt.Sprintf("levels/many/%d.md", i)] = nil
	}
	kill := startKillable(t, exec.Command(program(), "restore", backupWithEntries(t, backup, manyLevels), "--data", data))
	playtest.Eventually(t, "the restore unpacks the levels", func() bool { return len(matchingFiles(t, data, "levels/.restoring-*")) > 0 })
	kill()

	const refusal = "did not finish"
	assertContains(t, mustRefuseToServe(t, data, backendOf(t, data).flags()...), refusal, "Run warren restore again")
	assertContains(t, mustRefuse(t, "backup", backup, "--data", data), refusal)
	assertFileHolds(t, backup, goodBackup)
	mustRefuse(t, "restore", backupWithEntries(t, backup, map[string][]byte{"warren.db": nil}), "--data", data)
	assertContains(t, mustRefuseToServe(t, data), refusal)

	mustRun(t, "restore", backup, "--data", data)
	left := slices.Concat(matchingFiles(t, data, ".restoring-*"), matchingFiles(t, data, "levels/.restoring-*"))
	assertEqual(t, "the number of staging folders", len(left), 0)
	assertContains(t, launchProcess(t, data)().run("scores maze1"), "Ann")
}

func TestABackupRemovesTheScratchFolderOfAKilledOneOnly(t *testing.T) {
	if _, err := exec.LookPath("mkfifo"); err != nil {
		t.Skip("there is no mkfifo to hold a backup up")
	}
	t.Parallel()
	stuck, _ := backedUpSQLiteFolder(t)
	data, backup := backedUpSQLiteFolder(t)
	folder := filepath.Dir(backup)
	playtest.Check(t, os.Mkdir(filepath.Join(folder, ".warren-backup-notes"), 0o700))
	playtest.Check(t, os.WriteFile(filepath.Join(folder, ".warren-backup-notes", "mine"), nil, 0o600))
	drafts := func() int { return len(matchingFiles(t, folder, ".warren-backup-*/*.part")) }

	// This backup waits for ever to read the teachers file.
	playtest.Check(t, exec.Command("mkfifo", filepath.Join(stuck, "teachers")).Run())
	kill := startKillable(t, exec.Command(program(), "backup", filepath.Join(folder, "stuck.zip"), "--data", stuck))
	playtest.Eventually(t, "the backup begins to write", func() bool { return drafts() == 1 })
	mustRun(t, "backup", backup, "--data", data)
	assertEqual(t, "the number of drafts while the backup runs", drafts(), 1)

	kill()
	mustRun(t, "backup", backup, "--data", data)
	assertEqual(t, "what is left", fmt.Sprint(matchingFiles(t, folder, ".*")), "[.warren-backup-notes]")
}
