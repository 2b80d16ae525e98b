package e2e

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

// claimName gives a guest a name, and returns the pass.
func claimName(p *playtest.Player, name string) (pass string) {
	p.Enter("name "+name).Expect("You are now "+name+".", "    login "+name+" ")
	return strings.Fields(p.Expect("\n"))[0]
}

// claimNameForLogin gives a guest a name, and returns the login command for it.
func claimNameForLogin(p *playtest.Player, name string) (login string) {
	p.Enter("name " + name).Expect("Your pass is ")
	return "login " + name + " " + strings.TrimSpace(p.Expect("\n"))
}

var roomInvitation = regexp.MustCompile(`others type +join ([A-Z]{4})`)

// hostRoom opens a room and returns its code. The player may be on a pipe or a terminal, but must not have
// been in a room before, or the old code would be found.
func hostRoom(p *playtest.Player, args string) (code string) {
	p.Enter("host " + args)
	return roomInvitation.FindStringSubmatch(p.See("others type", "If you drop", "Type start"))[1]
}

// joinAs gives a guest with no terminal a name, and joins a room.
func joinAs(p *playtest.Player, name, code string) *playtest.Player {
	claimName(p, name)
	p.Enter("join " + code).Expect(name + " joined.")
	return p
}

// afterStandings matches the start of the first line that follows the table of standings.
var afterStandings = regexp.MustCompile(`\n(Wins: |You came |You did not |Write this down|[^\n]*rematch)`)

// finalStandings waits for a race to end, and returns its table of standings as one line.
func finalStandings(p *playtest.Player) string {
	p.Expect("Final standings")
	table := afterStandings.Split(p.Expect("rematch"), 2)[0]
	return strings.Join(strings.Fields(table), " ")
}

type listedScore struct {
	Rank, Moves    int
	Player, Replay string
	Seconds        float64
}

func scoresSeenBy(t *testing.T, p *playtest.Player, level string) (rows []listedScore) {
	t.Helper()
	p.Enter("scores " + level + " --json").Expect("[")
	playtest.Check(t, json.Unmarshal([]byte("["+p.Expect("\n")), &rows))
	return rows
}

// ranking formats scores as "1 Ann 3, 2 Bob 5": the rank, the player and the moves.
func ranking(rows []listedScore) string {
	var places []string
	for _, row := range rows {
		places = append(places, fmt.Sprint(row.Rank, " ", row.Player, " ", row.Moves))
	}
	return strings.Join(places, ", ")
}
