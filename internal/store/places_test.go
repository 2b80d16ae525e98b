package store_test

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/testkit/storetest"
)

// randomWin returns a win on manhuntLevel. Its figures come from short lists, so that there are ties
// of every kind, and times on both sides of the pace and of a whole second.
func randomWin(t *testing.T, random *rand.Rand, id, player string) store.Game {
	t.Helper()
	millis := []time.Duration{0, 200, 201, 267, 268, 999, 1000, 1001, 1999, 2000, 61_000}
	win := playGame(t, id, player, "eee", time.Second)
	win.Bot, win.Points, win.Moves = random.IntN(4) == 0, random.IntN(5)/4, 3+random.IntN(2)
	win.Elapsed, win.Updated = millis[random.IntN(len(millis))]*time.Millisecond, time.UnixMilli(1000+random.Int64N(3))
	return win
}

// paceOf returns the least time by which a win can be ranked, or -1 for a bot.
func paceOf(win store.Game) time.Duration {
	if win.Bot {
		return -1
	}
	return (time.Duration(win.Moves)*time.Second/attempt.ActionsPerSecond + time.Millisecond - 1).Truncate(time.Millisecond)
}

func compareResults(a, b store.Game) int {
	return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(a.Moves, b.Moves), cmp.Compare(max(a.Elapsed, paceOf(a)), max(b.Elapsed, paceOf(b))))
}

// naiveBoards ranks wins in memory, by sorting and counting them all.
type naiveBoards struct {
	bests  map[entrant]store.Game
	hidden map[string]bool
}

type entrant struct {
	playerID string
	bot      bool
}

func newNaiveBoards() naiveBoards { return naiveBoards{map[entrant]store.Game{}, map[string]bool{}} }

func (n naiveBoards) add(win store.Game) {
	who := entrant{win.PlayerID, win.Bot}
	if best, found := n.bests[who]; !found || compareResults(win, best) < 0 {
		n.bests[who] = win
	}
}

// remove forgets a player, and returns their best wins.
func (n naiveBoards) remove(playerID string) (wins []store.Game) {
	for who, win := range n.bests {
		if who.playerID == playerID {
			wins = append(wins, win)
			delete(n.bests, who)
		}
	}
	delete(n.hidden, playerID)
	return wins
}

// wantSame checks every board in the store, and every player's place on it.
func (n naiveBoards) wantSame(t *testing.T, s *store.Store) {
	t.Helper()
	sorted := slices.SortedFunc(maps.Values(n.bests), func(a, b store.Game) int {
		tieBreak := func(win store.Game) int64 {
			if win.Elapsed > paceOf(win) {
				return 0
			}
			return win.Updated.UnixMilli()
		}
		return cmp.Or(compareResults(a, b), cmp.Compare(tieBreak(a), tieBreak(b)), cmp.Compare(a.PlayerID, b.PlayerID))
	})
	for _, board := range []store.Scoreboard{{}, {Bot: true}, {WithHidden: true}, {TeacherID: "of no class"}} {
		board.LevelHash = manhuntLevel(t).Hash
		var listed []store.Score
		for _, win := range sorted {
			if win.Bot != board.Bot {
				continue
			}
			want := store.Score{
				Rank: len(listed), PlayerID: win.PlayerID, Player: win.PlayerID,
				Points: win.Points, Moves: win.Moves, Elapsed: max(win.Elapsed, paceOf(win)), GameID: win.ID,
			}
			if board.WithHidden || !n.hidden[win.PlayerID] {
				want.Rank++
				listed = append(listed, want)
			}
			if got, err := s.Score(t.Context(), board, win.PlayerID); err != nil || got != want {
				t.Fatalf("on %+v, a place is %v, error %v; want %v", board, got, err, want)
			}
		}
		if got, err := s.Scores(t.Context(), board, 1000); err != nil || !slices.Equal(got, listed) {
			t.Fatalf("%+v is %v, error %v; want %v", board, got, err, listed)
		}
	}
}

func numberedPlayers(count int) (ids []string) {
	for i := range count {
		ids = append(ids, fmt.Sprintf("p%03d", i))
	}
	return ids
}

func TestPlacesAgreeWithANaiveCount(t *testing.T) {
	db, ids, ctx := storetest.New(t), numberedPlayers(70), t.Context()
	s, naive, random := openWithPlayers(t, db, ids...), newNaiveBoards(), rand.New(rand.NewPCG(1, 2))
	for _, class := range []string{"a", "b"} {
		check(t, s.AddClass(ctx, store.Class{ID: class, Name: class, Code: class, HideRankings: true, OwnerID: "owner"}))
	}
	for step := range 500 {
		i := random.IntN(len(ids))
		player, other := ids[i], ids[(i+1)%len(ids)]
		switch random.IntN(25) {
		case 0:
			check(t, s.DeletePlayer(ctx, player))
			naive.remove(player)
			ids = slices.Delete(ids, i, i+1)
		case 1:
			_, err := s.MergePlayers(ctx, player, other)
			check(t, err)
			naive.hidden[other] = naive.hidden[other] || naive.hidden[player]
			for _, win := range naive.remove(player) {
				win.PlayerID = other
				naive.add(win)
			}
			ids = slices.Delete(ids, i, i+1)
		case 2:
			for _, class := range []string{"a", "b"}[random.IntN(2):] {
				_, err := s.AddStudent(ctx, class, player)
				check(t, err)
			}
			naive.hidden[player] = true
		default:
			win := randomWin(t, random, fmt.Sprint("g", step), player)
			check(t, s.Save(ctx, win))
			naive.add(win)
		}
		if step%100 == 99 {
			naive.wantSame(t, s)
		}
	}
	if storetest.OnPostgres() {
		backup, moved := storetest.NewSQLite(t), storetest.NewPostgres(t)
		check(t, store.CopyFromPostgres(ctx, string(db), string(backup)))
		_, err := store.CopyToPostgres(ctx, string(backup), string(moved))
		check(t, err)
		db, s = moved, moved.Open(t)
		naive.wantSame(t, s)
	}
	_, err := s.DeletePlayersByPrefix(ctx, "p")
	for _, id := range ids {
		if naive.hidden[id] { // it is in a class, so it was spared
			err = errors.Join(err, s.DeletePlayer(ctx, id))
		}
	}
	check(t, err)
	if left := queryColumn(t, db.Connect(t), `SELECT wins FROM board_counts`); left != nil {
		t.Errorf("with no players, the counts %v are left", left)
	}
}

func TestReleasedBestsKeepTheirPlaces(t *testing.T) {
	db := releasedDatabase(t)
	direct := db.Connect(t)
	db.Exec(t, `INSERT INTO levels VALUES ($1, '')`, manhuntLevel(t).Hash)
	naive, random := newNaiveBoards(), rand.New(rand.NewPCG(3, 4))
	for _, id := range numberedPlayers(60) {
		win := randomWin(t, random, id, id)
		naive.add(win)
		_, err := direct.Exec(`INSERT INTO players (id, name, upper_key, lower_key, pass_hash, created) VALUES ($1, $1, $1, $1, '', 0)`, id)
		check(t, err)
		_, err = direct.Exec(`
			INSERT INTO games (id, player_id, level_hash, level_name, mode, fog, bot, unranked, status, moves, points, millis, journal, started, updated)
			VALUES ($1, $1, $2, 'chase', 'solo', FALSE, $3, FALSE, 'won', $4, $5, $6, '', 0, $7)`,
			id, win.Entry.Hash, win.Bot, win.Moves, win.Points, win.Elapsed.Milliseconds(), win.Updated.UnixMilli())
		check(t, err)
	}
	db.Exec(t, `INSERT INTO bests SELECT player_id, level_hash, bot, -points, moves, millis, id FROM games`)
	naive.wantSame(t, db.Open(t))
}

func TestPlacesAreRightAfterNodesWriteAtOnce(t *testing.T) {
	const nodes, playersEach = 4, 15
	db, ids, naive := storetest.NewPostgres(t), numberedPlayers(nodes*playersEach), newNaiveBoards()
	s, random := openWithPlayers(t, db, ids...), rand.New(rand.NewPCG(5, 6))
	var writers sync.WaitGroup
	for players := range slices.Chunk(ids, playersEach) {
		var wins []store.Game
		for i := range 10 * playersEach {
			wins = append(wins, randomWin(t, random, fmt.Sprint(players[0], "-", i), players[i%playersEach]))
			naive.add(wins[i])
		}
		naive.remove(players[0])
		node := db.Open(t)
		writers.Go(func() {
			var err error
			for some := range slices.Chunk(wins, 5) {
				err = errors.Join(err, node.Save(t.Context(), some...))
			}
			if err := errors.Join(err, node.DeletePlayer(t.Context(), players[0])); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	naive.wantSame(t, s)
}

func TestAWinDoesNotWaitForAnotherNodeThatIsChangingTheSameCount(t *testing.T) {
	db, naive := storetest.NewPostgres(t), newNaiveBoards()
	s := openWithPlayers(t, db, "ann", "bo", "cy")
	check(t, s.Save(t.Context(), playGame(t, "deleted", "ann", "eee", time.Second)))
	other, err := db.Connect(t).Begin()
	check(t, err)
	_, err = other.Exec(`DELETE FROM players WHERE id = 'ann'`)
	check(t, err)
	tied, slower := playGame(t, "tied", "bo", "eee", time.Second), playGame(t, "slower", "cy", "eee", time.Minute)
	check(t, errors.Join(s.Save(t.Context(), tied, slower), other.Commit()))
	naive.add(tied)
	naive.add(slower)
	naive.wantSame(t, s)
}
