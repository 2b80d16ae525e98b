package publishing_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"warren/internal/testkit/apptest"
)

// storyWithKeys has a side room for each key, and then a door for each: 3*keys+1 places in all.
func storyWithKeys(keys int) string {
	var b strings.Builder
	for i := range keys {
		fmt.Fprintf(&b, "# hall%d\nA hall.\nnorth: side%[1]d\n", i)
		if i > 0 {
			fmt.Fprintf(&b, "west: hall%d\n", i-1)
		}
		if i < keys-1 {
			fmt.Fprintf(&b, "east: hall%d\n", i+1)
		} else {
			b.WriteString("east: door0\n")
		}
		fmt.Fprintf(&b, "# side%d\nA room.\nsouth: hall%[1]d\nitem: key%[1]d\n", i)
	}
	for i := range keys {
		fmt.Fprintf(&b, "# door%d\nneeds: key%[1]d\nA door.\neast: door%d\n", i, i+1)
	}
	fmt.Fprintf(&b, "# door%d (victory)\nYou are out.\n", keys)
	return b.String()
}

func TestAStoryThatIsCostlyToSolveIsRefused(t *testing.T) {
	inLesson(t, func(l lesson) {
		l.publish(l.ann, "shed", storyWithKeys(11))
		apptest.Refused(l.t, l.try(l.ann, "shed", storyWithKeys(12)), "With 37 places, and 12 different items that open doors")
	})
}

func TestNewVersionsAreLimitedEachDay(t *testing.T) {
	inLesson(t, func(l lesson) {
		version := func(n int) string {
			var long strings.Builder
			for place := range 250 {
				fmt.Fprintf(&long, "\n# Roof %d of %d\n%s", place, n, strings.Repeat(fmt.Sprintln("rain falls on roof no", n), 152))
			}
			return story + long.String()
		}
		for n := range 4 {
			l.publish(l.ann, "shed", version(n))
		}
		apptest.Equal(l.t, "the same version is free", l.publish(l.ann, "shed", version(3)).Unchanged, true)
		l.unpublish("shed")
		apptest.Refused(l.t, l.try(l.ann, "shed", version(4)), "4 MiB of new versions a day")
		l.publish(l.bo, "shed", story)
		time.Sleep(6 * time.Hour)
		l.publish(l.ann, "shed", version(4))
	})
}

func TestTeachersHearOfOneAuthorEveryFiveMinutesAtMost(t *testing.T) {
	inLesson(t, func(l lesson) {
		for range 2 {
			notices := 0
			for range 3 {
				l.publish(l.ann, "shed", first)
				l.unpublish("shed")
				notices += len(l.teacher.ApplyOrders(l.teacher.Context))
			}
			apptest.Equal(l.t, "the notices", notices, 1)
			time.Sleep(6 * time.Minute)
		}
	})
}
