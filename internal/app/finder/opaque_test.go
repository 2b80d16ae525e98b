package finder_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"warren/games"
	"warren/internal/app"
	"warren/internal/app/finder"
	"warren/internal/app/room"
	"warren/internal/testkit/apptest"
)

// longNumber matches all but about one seed in ten billion.
var longNumber = regexp.MustCompile(`\d{10}`)

func TestOnlyARandomLevelGetsAnOpaqueName(t *testing.T) {
	withFinder(t, func(t *testing.T, f *finder.Finder) {
		for name, want := range map[string]string{
			"random": `^maze:[a-z]{10}$`, "maze:random": `^maze:[a-z]{10}$`, "maze:9x9:random": `^maze:9x9:[a-z]{10}$`,
			"manhunt:random": `^manhunt:[a-z]{10}$`, "maze:7": `^maze:7$`, "daily": `^daily$`, "fork": `^fork$`,
		} {
			entry, sealed, err := f.FindForRoom(t.Context(), finder.Request{Name: name})
			apptest.Check(t, err)
			if !regexp.MustCompile(want).MatchString(entry.Name) || sealed != strings.HasSuffix(name, "random") {
				t.Errorf("%s is named %s, and sealed is %v", name, entry.Name, sealed)
			}
		}
	})
}

func TestAnOpaqueNameIsSealedUntilItsRoundIsOver(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		host, other := s.Student("Ann"), s.Guest()
		course := apptest.Must(host.FindCourse(host.Context, "maze:7x7:random"))(t)
		host.Seat = apptest.Must(host.Host(host.Context, course, room.Settings{}, app.AsPlayer))(t)
		token := strings.TrimPrefix(course.Name, "maze:7x7:")
		checkSealed := func() {
			t.Helper()
			for _, name := range []string{course.Name, strings.ToUpper(course.Name), `"` + course.Name + `"`, "maze:07x07:" + token, "maze:" + token} {
				_, err := other.FindLevel(other.Context, name, "")
				apptest.Refused(t, err, "not over yet")
				_, err = other.FindCourse(other.Context, name)
				apptest.Refused(t, err, "not over yet")
			}
		}
		checkSealed()
		apptest.Check(t, host.Seat.Start(host.Context, room.Course{}))
		time.Sleep(10 * time.Second) // the countdown
		checkSealed()

		apptest.Must(host.Seat.Refresh())(t)
		for _, action := range course.Level.Solve() {
			apptest.Must(host.Seat.Move(host.Context, action))(t)
			time.Sleep(time.Second)
		}
		checkSame := func(c *apptest.Client) {
			t.Helper()
			entry := apptest.Must(c.FindLevel(c.Context, course.Name, ""))(t)
			apptest.Equal(t, "the name", entry.Name, course.Name)
			apptest.Equal(t, "the hash", entry.Hash, course.Hash)
		}
		checkSame(other)
		s.Restart()
		checkSame(s.Guest())
	})
}

func TestTheLevelOfAnOpaqueNameDependsOnTheServersSecret(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		hashWith := func(secret string) string {
			return apptest.Must(finder.New(s.Library, s.Shelf, []byte(secret), s.Rooms).Find(t.Context(), finder.Request{Name: "maze:kdwrtpxchm"}))(t).Hash
		}
		first := hashWith("one")
		apptest.Equal(t, "the hash with the same secret", hashWith("one"), first)
		apptest.Equal(t, "another secret has the same level", hashWith("other") == first, false)
	})
}

func TestNoRefusalShowsTheSeedOfAnOpaqueName(t *testing.T) {
	withFinder(t, func(t *testing.T, f *finder.Finder) {
		for _, r := range []finder.Request{
			{Name: "maze:kdwrtpxchm", Kind: games.World},
			{Name: "maze:999x999:kdwrtpxchm"},
			{Name: "maze:1x1:kdwrtpxchm"},
			{Name: "maze:999x999:random"},
		} {
			entry, _, err := f.FindForRoom(t.Context(), r)
			if !finder.IsNoSuchLevel(err) || longNumber.MatchString(err.Error()+entry.Name) {
				t.Errorf("%+v returns the name %q and the error %v", r, entry.Name, err)
			}
		}
	})
}
