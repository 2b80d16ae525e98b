package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/storetest"
)

func TestAPassOpensItsNameOnEveryTransportHoweverItIsCopied(t *testing.T) {
	server := startServer(t)
	pass := claimName(server.pipe().Player, "Zoë")
	onBothTransports(t, server, func(_ *testing.T, p *playtest.Player) {
		for _, copied := range []string{pass, strings.ToUpper(pass), strings.ReplaceAll(pass, "-", " ")} {
			p.Enter("login ZOË "+copied, "logout").Expect("Welcome back, Zoë.", "logged out", ", a guest.")
		}
	})
}

func TestNamesThatCannotBeClaimedAreRefusedWithTheReason(t *testing.T) {
	server := startServer(t)
	ann := server.pipe()
	claimName(ann.Player, "Ann")
	ann.Enter("name Bob").Expect("You are Ann already")

	p := server.pipe()
	for name, reason := range map[string]string{
		"ann": "is taken", "\u0410nn": "is taken", "Teacher": "reserved", "Ann Lee": "one word",
		strings.Repeat("a", 500): "too long", "": "name NAME",
	} {
		p.Enter("name " + name).Expect(reason)
	}
	p.Enter("newpass", "key").Expect("You are a guest", "You are a guest")
	claimName(p.Player, "迷宫")
}

func TestANewPassReplacesTheOldAndNeitherIsStoredOrLogged(t *testing.T) {
	server := startServer(t)
	p := server.pipe()
	old := claimName(p.Player, "Ann")
	p.Enter("newpass").Expect("    login Ann ")
	fresh := strings.TrimSpace(p.Expect("\n"))
	p.Enter("logout", "login Ann "+old).Expect("do not match")
	p.Enter("logn Ann "+fresh, "login Ann "+fresh).Expect("Did you mean login?", "Welcome back")
	assertEqual(t, "a remote login's answer", server.run("login Ann "+fresh), "Welcome back, Ann.\n")
	server.stop()

	stored := server.log.String()
	if storetest.OnPostgres() {
		stored += storedValue[string](t, openDatabase(t, server.data), `SELECT CAST(p AS TEXT) FROM players p`)
	}
	files, err := os.ReadDir(server.data)
	playtest.Check(t, err)
	for _, file := range files {
		if !file.IsDir() {
			content, err := os.ReadFile(filepath.Join(server.data, file.Name()))
			playtest.Check(t, err)
			stored += string(content)
		}
	}
	assertEqual(t, "whether the database was among the files", strings.Contains(stored, "pbkdf2"), true)
	for _, pass := range []string{old, fresh} {
		assertEqual(t, "whether a pass is stored", strings.Contains(stored, pass) || strings.Contains(stored, strings.ReplaceAll(pass, "-", "")), false)
	}
}

func TestTheNextPlayerAtATerminalFindsNoPass(t *testing.T) {
	server := startServer(t)
	pass := claimName(server.pipe().Player, "Ann")
	p := server.terminal()
	p.Enter("login Ann " + pass).See("Welcome back")
	p.Type(up + "help quit\r").See("warren> help quit\n")
	assertLacks(t, p.Enter("logout").See("logged out", ", a guest."), pass, "Ann")
	p.Type(up + "levels world\r").See("warren> levels world\n")
}

func TestAGuestsGamesAreSavedWhenTheyTakeAName(t *testing.T) {
	server := startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(3)}))
	p := server.pipe()
	p.Enter("play hall", "eweee").Expect("Not recorded")
	assertEqual(t, "the board", server.run("scores hall --json"), "[]\n")
	pass := claimName(p.Player, "Ann")
	p.Expect("Recorded for Ann: 1 game")
	assertEqual(t, "the board", ranking(scoresSeenBy(t, p.Player, "hall")), "1 Ann 5")

	p = server.pipe()
	p.Enter("play hall", "eee", "play hall", "e", "login Ann "+pass).Expect("Recorded for Ann: 1 game")
	p.Enter("ee").Expect("Recorded for Ann. To watch it")
	assertEqual(t, "the board", ranking(scoresSeenBy(t, p.Player, "hall")), "1 Ann 3")

	p.Enter("logout", "play hall", "eee", "logout")
	claimName(p.Player, "Bob")
	assertEqual(t, "the board after another guest's win", ranking(scoresSeenBy(t, p.Player, "hall")), "1 Ann 3")
}

func TestAKeyOpensOnlyTheNameThatItBelongsTo(t *testing.T) {
	server := startServer(t)
	home, school := keyLogin(t, "Ann"), keyLogin(t, "ann")
	first := server.connect(home)
	first.Expect("now kept for your key", "login Ann ")
	pass := strings.TrimSpace(first.Expect("\n"))
	assertLacks(t, server.connect(home).Expect("You are Ann."), "login Ann")

	server.connect(playtest.Login{User: "Ann"}).Expect("no SSH key", ", a guest.")
	server.connect(playtest.Login{User: "play", Keys: home.Keys}).Expect(", a guest.")
	server.connect(playtest.Login{User: "root", Keys: home.Keys}).Expect("reserved", ", a guest.")
	server.connect(playtest.Login{User: "Bob", Keys: home.Keys}).Expect("You are Bob.")

	p := server.connect(school)
	p.Expect("not one of Ann's", ", a guest.")
	p.Enter("login Ann "+pass, "key add").Expect("Added")
	p = server.connect(school)
	p.Expect("You are Ann.")

	pasted := keyLogin(t, "Ann")
	public := strings.TrimSpace(string(ssh.MarshalAuthorizedKey(pasted.Keys[0].PublicKey())))
	p.Enter("key add nonsense", "key add "+public+" ann@laptop").Expect("not a public key", "Added")
	remove := "key remove " + ssh.FingerprintSHA256(home.Keys[0].PublicKey())
	p.Enter(remove, remove).Expect("Removed.", "no such key")
	server.connect(pasted).Expect("You are Ann.")
	server.connect(home).Expect("not one of Ann's")
}
