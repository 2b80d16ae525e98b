package grading_test

import (
	"fmt"
	"strings"
	"testing"

	"warren/internal/play/grading"
)

// programOf takes each file's name and then its text.
func programOf(namesAndTexts ...string) (p grading.Program) {
	for i := 0; i < len(namesAndTexts); i += 2 {
		p.Files = append(p.Files, grading.File{Name: namesAndTexts[i], Content: []byte(namesAndTexts[i+1])})
	}
	return p
}

func TestAProgramHasALanguageAndAPlaceToStart(t *testing.T) {
	const main = "public static void main(String[] args) {}"
	withCommand := programOf("a.py", "x", "b.go", "x")
	withCommand.Command = []string{"sh", "run.sh"}
	for want, p := range map[string]grading.Program{
		"Python my bot (1).py": programOf("my bot (1).py", "x", "notes.txt", "x"),
		"Python src/main.py":   programOf("bot.py", "x", "src/main.py", "x"),
		"Python b.py":          programOf("a.py", "x", "b.py", "x\r\nif __name__ == '__main__':\r\n  x"),
		"C++ ":                 programOf("bot.cc", "x", "bot.h", "x"),
		"Go ":                  programOf("bot.go", "x", "go.mod", "x"),
		"its own command ":     withCommand,
		"Java a.b.Walker":      programOf("Walker.java", "\uFEFFpackage a.b;\nclass Cell { char c = '{'; } // class No {\npublic class Walker { public class In {} "+main+" }"),
		"Java Main":            programOf("A.java", "class A { "+main+" }", "Main.java", "class Main { "+main+" }"),
	} {
		language, _ := p.Language()
		entry, _ := p.Entry()
		if got := fmt.Sprint(language, " ", entry); got != want || p.Check() != nil {
			t.Errorf("got %q and the error %v, want %q", got, p.Check(), want)
		}
	}
}

func TestAProgramThatCannotBeRunIsRefused(t *testing.T) {
	var many []string
	for i := range grading.MaxFiles + 1 {
		many = append(many, fmt.Sprint(i, ".go"), "x")
	}
	refused := func(p grading.Program, want string) {
		t.Helper()
		if err := p.Check(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
	for want, p := range map[string]grading.Program{
		"at most 20 files":      programOf(many...),
		"at most 1024 KiB":      programOf("a.go", strings.Repeat("x", grading.MaxBytes), "b.go", "x"),
		"empty":                 programOf("bot.py", "\uFEFF\r\n"),
		"a.go and A.go clash":   programOf("a.go", "x", "A.go", "x"),
		"a and a/b.go clash":    programOf("a", "x", "a/b.go", "x"),
		"bot.py is not plain":   programOf("bot.py", "x\x00=\x001\x00"),
		"No file's name ends":   programOf("bot.rs", "x"),
		"in Python and Go":      programOf("a.py", "x", "b.go", "x"),
		"Call it main.py":       programOf("a.py", "x", "b.py", "x"),
		"be called Bot.java":    programOf("bot.java", "public final class Bot { public static void main(String[] a) {} }"),
		"No Java class has a m": programOf("A.java", "class A { /* void main( */ }"),
	} {
		refused(p, want)
	}
	for _, name := range []string{"", ".", "../a.py", "/a.py", "a//b.py", `a\b.py`, "-o.cpp", "@a.java", "a\n.py", "\x1b[2J.py", "C:a.py", strings.Repeat("a", 120) + ".py"} {
		refused(programOf(name, "x"), "cannot be a file's name")
	}
}

func TestSourcesSavedOnWindowsAreRunAsPlainUTF8(t *testing.T) {
	for _, saved := range []string{"é\n", "é\r\n", "\uFEFFé\r\n", "\xff\xfe\xe9\x00\r\x00\n\x00", "\xfe\xff\x00\xe9\x00\n"} {
		p := programOf("bot.py", saved, "table.bin", saved)
		if source, data := string(p.Files[0].Runnable()), string(p.Files[1].Runnable()); source != "é\n" || data != saved || p.Check() != nil {
			t.Errorf("%q is run as %q, its data is %q, and the error %v", saved, source, data, p.Check())
		}
	}
}

func TestACommandThatCannotWorkIsRefused(t *testing.T) {
	for _, c := range []struct{ file, command, want string }{
		{"world.py", "python3 world.py", "around the whole command. A program in Python needs no command, so you can leave out -- and all that follows it."},
		{"bot.cpp", "./bot", "not among the files. A program in C++ needs no command, so you can leave out -- and all that follows it."},
		{"bot.c", "./bot", "not among the files."},
		{"bot.c", `.\bot.exe`, "not among the files."},
		{"bot.js", "node|/home/ann/bot.js", "Write bot.js in its place."},
		{"src/bot.js", `node|C:\Users\Ann Lee\src\bot.js`, "Write src/bot.js in its place."},
		{"my bot", "./my bot", "<nil>"},
		{"my bot", "my bot", "<nil>"},
		{"bot.js", "/usr/bin/node|bot.js|/usr/share/robot.js", "<nil>"},
		{"bot.js", "sh|-c|/usr/bin/node ./bot.js", "<nil>"},
	} {
		p := programOf(c.file, "x")
		p.Command = strings.Split(c.command, "|")
		if got := fmt.Sprint(p.Check()); !strings.HasSuffix(got, c.want) {
			t.Errorf("%q: got %q, want it to end in %q", p.Command, got, c.want)
		}
	}
}
