package e2e

import (
	"testing"
)

func TestATeacherReachesPlayersOnOtherNodes(t *testing.T) {
	c := startCluster(t)
	teacher, ann, bo := c.on(0, c.teacher), c.on(1, c.pipe), c.on(2, c.pipe)
	annsLogin := claimNameForLogin(ann.Player, "Ann")
	claimName(bo.Player, "Bo")
	code := hostRoom(bo.Player, "maze2")
	ann.Enter("play maze1", "e").Expect("Moves: 1")

	teacher.Enter("rooms").Expect(code, "maze2")
	teacher.Enter("who").Expect("Ann", "maze1", "Bo")
	teacher.Enter("announce Five minutes left")
	ann.Expect("Five minutes left")
	bo.Expect("Five minutes left")
	teacher.Enter("pause")
	ann.Expect("Paused by the teacher")
	ann.Enter("e")
	teacher.Enter("unpause")
	ann.Expect("Moves: 2")
	teacher.Enter("observe Ann").Expect("Moves: 2")
	ann.Enter("s")
	teacher.Expect("Moves: 3")

	// Logging in takes the game, with all its moves, from a stale connection on another node.
	back := c.on(2, c.pipe)
	back.Enter(annsLogin).Expect("unfinished after 3 moves")
	ann.Expect("You have come back on another connection")

	c.teach("kick Bo")
	bo.End()
	c.teach("ban Ann")
	back.End()
	c.on(1, c.pipe).Enter(annsLogin).Expect("banned that name")
}
