package e2e

import (
	"testing"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/storetest"
)

func TestMarkingCostsTheSameHoweverManyGamesAStudentHas(t *testing.T) {
	const games = 32_000
	server := serveLongHall(t, withMetrics)
	enrol := server.newClassToEnrolIn()
	server.teach("assign 7b hall")
	ann, teacher := server.pipe().Player, server.teacher().Player
	ann.Enter("name Ann", enrol, "play hall", "eeeeee", "no").Expect("Congratulations", "warren> ")
	mark := func() {
		ann.Enter("tasks --json").Expect(`"status":"done"`, "warren> ")
		teacher.Enter("progress 7b").Expect("1/1", "warren> ")
	}
	withOne := server.kibibytesAllocatedBy(mark)

	// Half of the copies are wins. They are not in the count of attempts, which this test does not read.
	server.plant(numbersUpTo(games) + `
		INSERT INTO games (id, player_id, level_hash, level_name, mode, fog, bot, unranked,
			status, moves, points, millis, journal, started, updated)
		SELECT 'copy' || n, player_id, level_hash, level_name, mode, fog, bot, unranked,
			CASE WHEN n % 2 = 0 THEN 'won' ELSE 'left' END, moves, points, millis, journal, started + n, updated + n
		FROM games, numbers`)
	if withMany := server.kibibytesAllocatedBy(mark); withMany > withOne+1024 {
		t.Errorf("marking allocates %d KiB with one game, and %d KiB with %d more", withOne, withMany, games)
	}
}

// stallScoreboards makes every query of the best scores run until it is cancelled or times out.
func (s *testServer) stallScoreboards() {
	s.t.Helper()
	if storetest.OnPostgres() {
		tx, err := openDatabase(s.t, s.data).BeginTx(s.t.Context(), nil) // the end of the test rolls it back
		playtest.Check(s.t, err)
		_, err = tx.Exec(`LOCK TABLE bests`)
		playtest.Check(s.t, err)
		return
	}
	s.plant(`ALTER TABLE bests RENAME TO stored_bests`)
	s.plant(`
		CREATE VIEW bests AS SELECT * FROM stored_bests
		WHERE (WITH RECURSIVE endless (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM endless) SELECT COUNT(*) FROM endless) > 0`)
}

func TestOneConnectionCannotOccupyEveryDatabaseReader(t *testing.T) {
	const channels = 8
	server := serveLongHall(t, withMetrics)
	alwaysInStore := server.goroutinesIn("store.(*Store).")
	enrol := server.newClassToEnrolIn()
	server.teach("assign 7b maze:1")
	ann := server.pipe().Player
	ann.Enter("name Ann", enrol, "play hall", "eeeeee", "no").Expect("Congratulations", "warren> ")
	client := server.pipe().Client
	var greedy []*playtest.Player
	for range channels {
		greedy = append(greedy, anotherChannel(t, client))
	}

	server.stallScoreboards()
	for _, p := range greedy {
		p.Enter("scores hall")
	}
	playtest.Eventually(t, "every channel has asked the database", func() bool {
		return server.goroutinesIn("store.(*Store).") >= alwaysInStore+channels
	})
	reply := ann.Enter("tasks --json").Expect("warren> ")
	assertEqual(t, "the number of queries that timed out before Ann's answer", server.metricValue("warren_store_errors_total"), 0)
	assertContains(t, reply, `"status":"not started"`)
}

func TestProgressGeneratesNoLevelForAStudentWhoHasNotStarted(t *testing.T) {
	const students = 1000
	server := startServer(t, withMetrics)
	server.newClassToEnrolIn()
	server.teach("assign 7b maze:200x200 --own")
	server.plantStudents(students)

	oneLevel := server.kibibytesAllocatedBy(func() { assertContains(t, server.run("play maze:200x200:77"), "Moves: 0") })
	progress := server.kibibytesAllocatedBy(func() { assertContains(t, server.teach("progress 7b"), "0/1000") })
	if progress > oneLevel*students/20 {
		t.Errorf("progress allocates %d KiB, as much as generating %d levels", progress, progress/oneLevel)
	}
}
