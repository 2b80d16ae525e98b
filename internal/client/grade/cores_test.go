package grade

import (
	"testing"
	"time"
)

func assertGranted(t *testing.T, what string, asked *turn, want bool) {
	t.Helper()
	granted := false
	select {
	case <-asked.granted:
		granted = true
	default:
	}
	if granted != want {
		t.Fatalf("%s: granted is %v, want %v", what, granted, want)
	}
}

func TestEachCoreGoesToAnotherHandInInOrder(t *testing.T) {
	c := newCores(2, func() time.Time { return time.Time{} })
	first, second, third := &share{order: 1}, &share{order: 2}, &share{order: 3}
	c.ask(first)
	alsoFirst := c.ask(first)
	assertGranted(t, "a second core for the only hand-in", alsoFirst, true)
	ofThird, more, ofSecond := c.ask(third), c.ask(first), c.ask(second)
	c.release(alsoFirst)
	assertGranted(t, "the second hand-in", ofSecond, true)
	assertGranted(t, "the third hand-in", ofThird, false)
	assertGranted(t, "the hand-in that has a core", more, false)
}

func TestSlowHandInsDoNotHoldUpAQuickOne(t *testing.T) {
	var now time.Time
	c := newCores(1, func() time.Time { return now })
	slow := &share{order: 1}
	stuck, nextOfSlow := c.ask(slow), c.ask(slow)
	second, third := c.ask(&share{order: 2}), c.ask(&share{order: 3})
	assertGranted(t, "a turn while the core is busy", second, false)

	now = now.Add(patience)
	c.review()
	assertGranted(t, "a quick turn beside a slow one", second, true)
	now = now.Add(patience)
	c.review()
	assertGranted(t, "a third turn on one core", third, false)

	c.release(stuck)
	assertGranted(t, "a quick hand-in that came later", third, true)
	c.release(second)
	assertGranted(t, "the slow hand-in, while a quick one runs", nextOfSlow, false)
	c.release(third)
	assertGranted(t, "the slow hand-in, at last", nextOfSlow, true)
}
