package e2e

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

var (
	helpRow = regexp.MustCompile(`(?m)^  ([a-z]+)\b`)
	menuRow = regexp.MustCompile(`(?m)^  \d  (\w+)`)
)

// commandsIn returns the first group of each match in lower case, sorted and without repeats.
func commandsIn(text string, pattern *regexp.Regexp) []string {
	var names []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ToLower(match[1]))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// helpFor returns the table of commands that help prints for a player, without the keys of the current screen.
func helpFor(p *playtest.SSHPlayer) string {
	p.Enter("help").Expect("Commands\n")
	table, _, _ := strings.Cut(p.Expect("quit", "> "), "\nHere\n")
	return table
}

func TestTheManualHasTheSessionsCommands(t *testing.T) {
	server := startServer(t)
	server.teach("class new 7b")
	// Help lists only what can be used at that moment, and the host of a class's team can use the most.
	host := server.teacher()
	help := helpFor(host)
	host.Enter("host maze1 --class 7b --together").Expect("others type")
	help += helpFor(host)
	menu := server.pipe().Received()
	inProgram := slices.Concat(commandsIn(help, helpRow), commandsIn(menu, menuRow))
	slices.Sort(inProgram)

	page, err := os.ReadFile("../../docs/commands.md")
	playtest.Check(t, err)
	_, index, _ := strings.Cut(string(page), "## At the prompt")
	inManual := commandsIn(index, regexp.MustCompile("`([a-z]+)`"))
	assertEqual(t, "the program's list of commands", fmt.Sprint(slices.Compact(inProgram)), fmt.Sprint(inManual))
}

// Other tests check that everyone else is refused the commands in teacherCommands.
func TestTheListOfTeacherCommandsIsComplete(t *testing.T) {
	server := startServer(t)
	forGuests := commandsIn(helpFor(server.pipe()), helpRow)
	onlyForTeachers := slices.DeleteFunc(commandsIn(helpFor(server.teacher()), helpRow), func(name string) bool {
		return slices.Contains(forGuests, name)
	})
	assertEqual(t, "the teacher's own commands", fmt.Sprint(onlyForTeachers), fmt.Sprint(teacherCommands))
}
