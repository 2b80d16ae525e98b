package store_test

import (
	"fmt"
	"testing"
	"time"

	"warren/internal/store"
	"warren/internal/testkit/storetest"
)

func TestAPersonsWinIsRankedNoFasterThanARacesPace(t *testing.T) {
	s := openWithPlayers(t, storetest.New(t), "ann", "bo", "cy", "di")
	bot := playGame(t, "bot", "di", "eee", time.Millisecond)
	bot.Bot = true
	pasted := playGame(t, "pasted", "bo", "eee", 0)
	pasted.Updated = pasted.Updated.Add(time.Second) // so it ranks after the others that tie with it
	check(t, s.Save(t.Context(), bot, pasted,
		playGame(t, "first", "ann", "eee", 66*time.Millisecond),
		playGame(t, "no better", "ann", "eee", 0),
		playGame(t, "slow", "cy", "eee", time.Second),
		playGame(t, "better", "cy", "eee", 10*time.Millisecond),
		playGame(t, "just slower", "di", "eee", 67*time.Millisecond)))
	for isBot, want := range map[bool]string{
		false: "[{1 ann ann 0 3 200ms first} {2 cy cy 0 3 200ms better} {3 bo bo 0 3 200ms pasted} {4 di di 0 3 201ms just slower}]",
		true:  "[{1 di di 0 3 3ms bot}]",
	} {
		board := store.Scoreboard{LevelHash: bot.Entry.Hash, Bot: isBot}
		scores, err := s.Scores(t.Context(), board, 9)
		if got := fmt.Sprint(scores); err != nil || got != want {
			t.Errorf("board %s, error %v; want %s", got, err, want)
		}
		for _, listed := range scores {
			if own, err := s.Score(t.Context(), board, listed.PlayerID); err != nil || own != listed {
				t.Errorf("own place %v, error %v; want %v", own, err, listed)
			}
		}
	}
	wantStored(t, s, pasted)
}
