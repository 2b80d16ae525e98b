package teachers_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"warren/internal/app/teachers"
	"warren/internal/testkit/apptest"
	"warren/internal/testkit/storetest"
)

// A folder has a teachers file, which a running server reads.
type folder struct {
	*teachers.List
	t    *testing.T
	path string
}

func newFolder(t *testing.T) folder {
	path := filepath.Join(t.TempDir(), "teachers")
	db := storetest.New(t).Open(t)
	return folder{teachers.NewList(t.Context(), teachers.Open(path, slog.New(slog.DiscardHandler)), db), t, path}
}

func (f folder) add(line string, request teachers.Request) (teachers.Addition, error) {
	apptest.Check(f.t, os.WriteFile(f.path+".pub", []byte(line), 0o600))
	keys, err := teachers.ReadKeys(f.path + ".pub")
	if err != nil {
		return teachers.Addition{}, err
	}
	additions, err := teachers.Add(f.path, nil, keys, request)
	if err != nil {
		return teachers.Addition{}, err
	}
	return additions[0], nil
}

func (f folder) text() string { return string(apptest.Must(os.ReadFile(f.path))(f.t)) }

func (f folder) write(text string) { apptest.Check(f.t, os.WriteFile(f.path, []byte(text), 0o600)) }

func (f folder) holder(fingerprint string) teachers.Teacher {
	teacher, _ := f.WithKey(fingerprint)
	return teacher
}

func TestKeysWithOneCommentAreDifferentTeachers(t *testing.T) {
	f := newFolder(t)
	first, firstID := apptest.NewKey(t)
	second, secondID := apptest.NewKey(t)
	byHand, byHandID := apptest.NewKey(t)
	apptest.Must(f.add(first+` Ms "B", room 2`, teachers.Request{}))(t)
	apptest.Equal(t, "an administrator's line", f.text(), first+` Ms "B", room 2`+"\n")
	want := teachers.Teacher{ID: secondID, Name: "ms b, room 2-2", OwnClassesOnly: true}
	apptest.Equal(t, "the second", apptest.Must(f.add(second+" ms b, room 2", teachers.Request{OwnClassesOnly: true}))(t),
		teachers.Addition{Teacher: want, Outcome: teachers.NewTeacher, TakenName: "ms b, room 2"})

	f.write(byHand + " " + want.Name + "\n" + strings.Replace(f.text(), `Ms "B", room 2`, "edited", 1))
	apptest.Equal(t, "the teachers", apptest.Must(f.All(t.Context()))(t), []teachers.Teacher{{ID: byHandID, Name: want.Name + "-2"}, {ID: firstID, Name: "edited"}, want})
}

func TestATeacherOutlastsTheirFirstKey(t *testing.T) {
	f := newFolder(t)
	old, oldPrint := apptest.NewKey(t)
	replacement, newPrint := apptest.NewKey(t)
	abel := apptest.Must(f.add(old+" laptop", teachers.Request{Name: "abel", OwnClassesOnly: true}))(t).Teacher
	apptest.Must(f.add(replacement+" desk", teachers.Request{For: "ABEL"}))(t)
	_, withoutOld, _ := strings.Cut(f.text(), "\n")
	f.write(withoutOld)
	apptest.Equal(t, "the new key's holder", f.holder(newPrint), abel)

	apptest.Must(f.add(old+" laptop", teachers.Request{}))(t)
	apptest.Equal(t, "the old key is still abel's", f.holder(oldPrint).ID == abel.ID, false)
}

func TestAddingAKeyAgainCanOnlyLimitIt(t *testing.T) {
	f := newFolder(t)
	key, fingerprint := apptest.NewKey(t)
	f.write("# our staff\r\n" + key + " abel\r\n")
	apptest.Equal(t, "limiting", apptest.Must(f.add(key, teachers.Request{OwnClassesOnly: true}))(t).Outcome, teachers.Limited)
	apptest.Equal(t, "adding again", apptest.Must(f.add(key, teachers.Request{}))(t).Outcome, teachers.Unchanged)
	apptest.Contains(t, "the file", f.text(), "# our staff\nown-classes,")
	f.write(key + "\n" + f.text())
	apptest.Equal(t, "a plain line too leaves them limited", f.holder(fingerprint).OwnClassesOnly, true)
}

func TestARefusedKeyChangesNothing(t *testing.T) {
	f := newFolder(t)
	listed, id := apptest.NewKey(t)
	key, _ := apptest.NewKey(t)
	f.write(listed + " abel\n")
	for _, test := range []struct {
		line    string
		request teachers.Request
		want    string
	}{
		{key, teachers.Request{Name: "Abel"}, "called abel already"},
		{key, teachers.Request{For: "bell"}, "no teacher is called bell"},
		{key, teachers.Request{Name: `""`}, "cannot be a teacher's name"},
		{key + "\n" + listed, teachers.Request{Name: "bell"}, "belongs to the teacher abel"},
		{`id="` + id + `" ` + key, teachers.Request{OwnClassesOnly: true}, "options belong only in the teachers file"},
	} {
		if _, err := f.add(test.line, test.request); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v, want %q", test.request, err, test.want)
		}
		apptest.Equal(t, "the file", f.text(), listed+" abel\n")
	}
}

func TestLimitingAKeyPointsOutAnAdministratorWithItsComment(t *testing.T) {
	f := newFolder(t)
	laptop, _ := apptest.NewKey(t)
	desk, _ := apptest.NewKey(t)
	head, _ := apptest.NewKey(t)
	limit := teachers.Request{OwnClassesOnly: true}
	for added, want := range map[string][]string{laptop: {"abel-2"}, laptop + "\n" + desk: nil} {
		f.write(laptop + " abel\n" + desk + " abel\n" + head + " head\n")
		apptest.Equal(t, "who is pointed out", apptest.Must(f.add(added, limit))(t).StillAdministrators, want)
	}
}
