package e2e

import (
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/storetest"
)

// releaseFolder holds what the first release stored and printed. Its README lists the files.
const releaseFolder = "testdata/release"

func releaseFile(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(releaseFolder, name))
	playtest.Check(t, err)
	return content
}

func releaseKey(t *testing.T, name string) ssh.Signer {
	t.Helper()
	key, err := ssh.ParsePrivateKey(releaseFile(t, name))
	playtest.Check(t, err)
	return key
}

// releasePasses returns each player's pass by name.
func releasePasses(t *testing.T) map[string]string {
	t.Helper()
	passes := map[string]string{}
	for line := range strings.Lines(string(releaseFile(t, "passes.txt"))) {
		name, pass, _ := strings.Cut(strings.TrimSpace(line), " ")
		passes[name] = pass
	}
	return passes
}

// releaseLogin logs in as make.sh did: as the teacher or Ann with a key, or as another player with a pass.
func releaseLogin(t *testing.T, who string) playtest.Login {
	t.Helper()
	if who == "teacher" || who == "Ann" {
		return playtest.Login{User: who, Keys: []ssh.Signer{releaseKey(t, "keys/"+who)}}
	}
	return playtest.Login{User: who, Env: map[string]string{"WARREN_PASS": releasePasses(t)[who]}}
}

func copyReleaseData(t *testing.T) (data string) {
	t.Helper()
	data = t.TempDir()
	playtest.Check(t, os.CopyFS(data, os.DirFS(filepath.Join(releaseFolder, "data"))))
	return data
}

func restoreReleaseBackup(t *testing.T) (data string) {
	t.Helper()
	backup := filepath.Join(t.TempDir(), "backup.zip")
	playtest.Check(t, os.WriteFile(backup, releaseFile(t, "backup.zip"), 0o600))
	data = t.TempDir()
	mustRun(t, "restore", backup, "--data", data)
	return data
}

func mustRun(t *testing.T, args ...string) {
	t.Helper()
	if output, err := exec.CommandContext(t.Context(), program(), args...).CombinedOutput(); err != nil {
		t.Fatalf("warren %s: %v\n%s", args[0], err, output)
	}
}

func TestWhatTheReleaseStoredOpensWhole(t *testing.T) {
	t.Setenv("TZ", "UTC") // as when the answers were recorded
	for name, unpack := range map[string]func(*testing.T) string{"data folder": copyReleaseData, "backup": restoreReleaseBackup} {
		t.Run(name, func(t *testing.T) {
			data := unpack(t)
			if storetest.OnPostgres() {
				mustRun(t, "move", "--data", data, "--database", string(backendOf(t, data).database))
			}

			// Nothing that is done to the first server should change a row or a file.
			server := startServerIn(t, data)
			assertEqual(t, "the host key", offeredFingerprint(t, server), ssh.FingerprintSHA256(releaseKey(t, "data/host_ed25519").PublicKey()))
			checkReleaseAnswers(t, server)
			checkReleaseLogins(t, server)
			checkReleaseSwitches(t, server)
			server.stop()
			checkReleaseRows(t, data)
			checkReleaseFiles(t, data)

			checkReleasePlayGoesOn(t, startServerIn(t, data))
		})
	}
}

// newFields matches the JSON fields that the release did not have, if they hold what
// its data should give them.
var newFields = regexp.MustCompile(`,"enrol":true|,"description":"[^"]+","difficulty":"easy"(,"best":\d+)?` +
	`|,"extended":true|(,"points":(0|5|10))?,"out_of":10|,"too_fast":true|,"command":"[^"]+"|,"points":10,"late":100`)

// checkReleaseAnswers runs each recorded command, which includes a replay of every game.
func checkReleaseAnswers(t *testing.T, server *testServer) {
	db, replays := openDatabase(t, server.data), 0
	for _, answer := range txtar.Parse(releaseFile(t, "answers.txtar")).Files {
		who, command, _ := strings.Cut(answer.Name, ": ")
		login := releaseLogin(t, who)
		login.Command = command
		p := server.connect(login)
		_ = p.Stdin.Close() // fails only if the command has ended already
		want := withWinsAtPace(t, string(answer.Data))
		id, isReplay := strings.CutPrefix(command, "replay ")
		if isReplay && storedValue[int](t, db, `SELECT count(*) FROM games WHERE id = $1 AND bot`, id) == 1 {
			want = strings.Replace(want, " in ", " (bot) in ", 1) // the release did not mark a bot in the title
		}
		if got := fmt.Sprintf("%sexit status %d\n", newFields.ReplaceAllString(p.End(), ""), p.Status()); got != want {
			t.Errorf("%s printed:\n%s\nThe release printed:\n%s", answer.Name, got, want)
		}
		_ = p.Client.Close()
		if isReplay && strings.Contains(p.End(), "The end") {
			replays++
		}
	}
	assertEqual(t, "the number of replays", replays, storedValue[int](t, db, `SELECT count(*) FROM games`))
}

func checkReleaseLogins(t *testing.T, server *testServer) {
	passes := releasePasses(t)
	assertEqual(t, "the number of passes", len(passes), storedValue[int](t, openDatabase(t, server.data), `SELECT count(*) FROM players`))
	for name, pass := range passes {
		want := "Welcome back, " + name + "."
		if name == "Banned" {
			want = "banned that name"
		}
		// Capitals make the server find the name by its stored key.
		server.pipe().Enter("login " + strings.ToUpper(name) + " " + pass).Expect(want)
	}
	server.connect(releaseLogin(t, "Ann")).Expect("You are Ann.")
	server.connect(keyLogin(t, "Ann")).Expect("not one of Ann's")
}

// checkReleaseSwitches checks that the server is still closed, and that one class is still paused.
func checkReleaseSwitches(t *testing.T, server *testServer) {
	server.pipe().Enter("play hall").Expect("closed to all but class members")
	server.connect(releaseLogin(t, "Waiting")).Expect("Paused by the teacher")
}

// checkReleaseRows compares each table with the release's. It ignores tables and columns that later formats add.
func checkReleaseRows(t *testing.T, data string) {
	release := storetest.Database(filepath.Join(copyReleaseData(t), "warren.db")).Connect(t)
	current := openDatabase(t, data)
	assertEqual(t, "the release's format", storedValue[int](t, release, `SELECT max(version_id) FROM goose_db_version`), 4)
	const tables = `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('goose_db_version', 'sqlite_sequence', 'nodes')`
	for _, table := range sortedRows(t, release, tables) {
		columns := sortedRows(t, release, `SELECT name FROM pragma_table_info('`+table+`')`)
		query := `SELECT ` + strings.Join(columns, ", ") + ` FROM ` + table
		got, want := sortedRows(t, current, query), sortedRows(t, release, query)
		if len(want) == 0 {
			t.Errorf("the release's table %s is empty, and so tests nothing", table)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s returned:\n%s\nThe release stored:\n%s", query, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

// sortedRows returns each row of a query as a line of text, which is the same on SQLite and PostgreSQL.
func sortedRows(t *testing.T, db *sql.DB, query string) []string {
	t.Helper()
	rows, err := db.Query(query)
	playtest.Check(t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	playtest.Check(t, err)
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	var lines []string
	for rows.Next() {
		playtest.Check(t, rows.Scan(targets...))
		cells := make([]string, len(values))
		for i, value := range values {
			switch value { // SQLite stores a boolean as a number
			case false:
				value = 0
			case true:
				value = 1
			}
			cells[i] = fmt.Sprint(value)
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	playtest.Check(t, rows.Err())
	slices.Sort(lines)
	return lines
}

// checkReleaseFiles compares every file but the database with the release's. The marks have been exported again by now.
func checkReleaseFiles(t *testing.T, data string) {
	playtest.Check(t, fs.WalkDir(os.DirFS(filepath.Join(releaseFolder, "data")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == "warren.db" {
			return err
		}
		content, err := os.ReadFile(filepath.Join(data, name))
		assertEqual(t, "the file "+name, string(content), string(releaseFile(t, "data/"+name)))
		return err
	}))
}

// checkReleasePlayGoesOn finishes the unfinished games, and checks that the old mute and class settings apply to new play.
func checkReleasePlayGoesOn(t *testing.T, server *testServer) {
	ann := server.connect(releaseLogin(t, "Ann"))
	ann.Expect("You left hall unfinished after 2 moves")
	ann.Enter("resume").Expect("X..PEX", "Moves: 2")
	ann.Enter("e").Expect("won in 3 moves", "Recorded for Ann")

	leaveQuiet := releaseLogin(t, "teacher")
	leaveQuiet.Command = "class drop Quiet Zoë" // the class's ban on chat would hide her mute
	assertEqual(t, "the status of class drop", server.connect(leaveQuiet).Status(), 0)
	zoe := server.connect(releaseLogin(t, "Zoë"))
	zoe.Expect("You left shed unfinished after 1 move")
	zoe.Enter("resume", "i").Expect("You have gold.", "Moves: 1   Points: 11")
	zoe.Enter("n").Expect("won with 11 points, in 2 moves", "Recorded for Zoë")

	code := hostRoom(ann.Player, "hall")
	zoe.Enter("join "+code, "say hello").Expect("muted")
	server.connect(releaseLogin(t, "迷宫")).Enter("join "+code, "say hello").Expect("Chat is off for your class")
}
