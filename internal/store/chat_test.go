package store_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"warren/internal/store"
	"warren/internal/testkit/storetest"
)

func TestTrimmingChatKeepsTheNewestMessages(t *testing.T) {
	s, ctx := storetest.New(t).Open(t), t.Context()
	for i := range 5 {
		check(t, s.AddChat(ctx, store.ChatMessage{Said: time.Unix(int64(i), 0), Text: fmt.Sprint(i)}))
	}
	for _, trim := range []struct {
		before, limit int
		want          []string
	}{{0, 5, []string{"0", "1", "2", "3", "4"}}, {1, 9, []string{"1", "2", "3", "4"}}, {0, 2, []string{"3", "4"}}} {
		check(t, s.TrimChat(ctx, time.Unix(int64(trim.before), 0), trim.limit))
		messages, err := s.Chat(ctx, time.Unix(0, 0), "")
		check(t, err)
		var got []string
		for _, message := range messages {
			got = append(got, message.Text)
		}
		if !slices.Equal(got, trim.want) {
			t.Errorf("after %+v, the messages are %v", trim, got)
		}
	}
}

func TestACopyForABackupHasNoTraceOfChat(t *testing.T) {
	original, copied := storetest.NewSQLite(t), storetest.NewSQLite(t)
	s := openWithPlayers(t, original, "ann")
	for range 100 { // enough to fill several pages
		check(t, s.AddChat(t.Context(), store.ChatMessage{Said: time.Now(), GuestID: "whisperer", Text: strings.Repeat("whisper ", 25)}))
	}
	check(t, store.CopySQLite(t.Context(), string(original), string(copied)))
	data, err := os.ReadFile(string(copied))
	check(t, err)
	if bytes.Contains(data, []byte("whisper")) {
		t.Error("the copy has some of the chat")
	}
}
