package e2e

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

func TestAPastedWinIsRankedAtARacesPace(t *testing.T) {
	const moves = 300
	server := startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(4)}))
	ann := server.pipe().Player
	claimName(ann, "Ann")
	ann.Enter("play hall", strings.Repeat("ew", moves/2-2)+"eeee", "no").Expect("Recorded for Ann")
	assertEqual(t, "the ranked seconds", scoresSeenBy(t, ann, "hall")[0].Seconds, moves/15)
	ann.Enter("scores hall").Expect("Ann (you)", "20.0")

	// The game keeps its true time, which is not the pace's.
	stored := storedValue[int](t, openDatabase(t, server.data), `SELECT count(*) FROM games WHERE status = 'won' AND millis <> 20000`)
	assertEqual(t, "the wins with their true time", stored, 1)
}

// personsScore matches the moves, any points and the seconds of a person in the output of scores --json.
var personsScore = regexp.MustCompile(`("moves":(\d+),(?:"points":\d+,)?"seconds":)([\d.]+)(,"bot":false)`)

// withWinsAtPace changes the times in a scoreboard that the release printed to those that they are
// ranked by, which is no faster than 15 moves a second. It leaves any other text alone.
func withWinsAtPace(t *testing.T, answer string) string {
	return personsScore.ReplaceAllStringFunc(answer, func(score string) string {
		parts := personsScore.FindStringSubmatch(score)
		var moves, seconds float64
		_, err := fmt.Sscan(parts[2]+" "+parts[3], &moves, &seconds)
		playtest.Check(t, err)
		return parts[1] + fmt.Sprint(max(seconds, math.Ceil(moves*1000/15)/1000)) + parts[4]
	})
}
