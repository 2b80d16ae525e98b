package account

import (
	"fmt"
	"strings"
	"testing"
)

func TestOrdinaryNamesPassAndStayDistinct(t *testing.T) {
	names := strings.Fields(`Cassandra Nazir Hancock Ali Al Yoshito Pom Titus Anu Dickson Essex Cummings Analise Shital
		Ann Anna Ana Ann2 José Jose Zoë O'Brien Mary-Jane j.smith Sam_ Nguyễn Işık Søren Mia Mila Lila Leila
		प्रिया प्रिय राम रमा محمد أحمد حمد علي سارة2 پریسا 小明 小红 さくら ルーシー 민준 Иван Инна Νίκος שרה น้ำ தமிழ்`)
	names = append(names, "علی\u200cرضا", "ශ්\u200dරියා")
	for i, typed := range names {
		name, err := ParseName(typed)
		if err != nil || name.Text != typed {
			t.Errorf("%q is read as %q, error %v", typed, name.Text, err)
		}
		for _, other := range names[:i] {
			if alike(name, normaliseName(other)) {
				t.Errorf("%q and %q are one name", typed, other)
			}
		}
	}
}

func TestLookAlikesAreOneName(t *testing.T) {
	for a, b := range map[string]string{
		"Anna": "aNNA", "Ann": "Аnn", "Bob": "Воb", "BOB": "B0B", "Bill": "BiII", "Will": "Wi11", "Eva": "Eνa", "Sam": "Ｓａｍ",
		"José": "Jose\u0301", "Иван": "ИВАН", "Νίκος": "ΝΊΚΟΣ", "O'Brien": "O’Brien", "علي": "علی", "علیرضا": "علی\u200cرضا",
		"Işık": "IŞIK", "Strauß": "STRAUSS",
	} {
		if !alike(normaliseName(a), normaliseName(b)) {
			t.Errorf("%q and %q are two names: %+v, %+v", a, b, normaliseName(a), normaliseName(b))
		}
	}
}

func TestRefusedNames(t *testing.T) {
	for want, names := range map[string][]string{
		"too long":    {strings.Repeat("a", 500), strings.Repeat("a", 21), strings.Repeat("明", 11), "a" + strings.Repeat("\u0301", 500)},
		"one word":    {"", "Ann Lee", "7up", "-a", "a\x1b[2J", "a\x00", "a\n", "a\u202eb", "a\u200bb", "a\u200db", "\u3164", "a\xff", "a🙂"},
		"reserved":    {"play", "TEACHER", "tеacher", "R00t", "Admin", "all"},
		"not allowed": {"fuck", "Sh1t", "BigAss", "xXfuckXx", "fuсk", "f.u.c.k", "Hitler", "nazis", "shit99"},
	} {
		for _, name := range names {
			if _, err := ParseName(name); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%.30q: error %v, want %q", name, err, want)
			}
		}
	}
}

func TestGuestNamesCanBeKept(t *testing.T) {
	names := []string{NewGuest().Name}
	for i, animal := range guestAnimals {
		for n := range 59 { // every mood, and every number, beside every animal
			names = append(names, fmt.Sprint(guestMoods[(i+n)%len(guestMoods)], animal, 10+n))
		}
	}
	for _, name := range names {
		if _, err := ParseName(name); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestOnlyNamesThatLookDifferentAsWrittenMayShareAKey(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Lisa", "Ilsa"}: true, {"Ian", "Lan"}: true, {"Leila", "Lelia"}: true,
		{"Ian", "lan"}: false, {"Bill", "BiII"}: false, {"Lisa", "LISA"}: false, {"Bob", "Воb"}: false, {"Will", "Wi11"}: false,
	} {
		name, err := ParseTeachersChoice(pair[0])
		if err != nil || name.FitsBeside(pair[1:]) != want || LookAlike(pair[0], pair[1]) == want {
			t.Errorf("%q beside %q: want %t; error %v", pair[0], pair[1], want, err)
		}
	}
}
