package school

import (
	"strings"
	"testing"

	"warren/internal/app/school/roster"
	"warren/internal/store"
)

// parsePeople reads people who are separated by semicolons, each as player,place,name,ID,e-mail. The place
// is in for the class, was for a former student of it, or out for another class.
func parsePeople(text string) (people []*person) {
	for each := range strings.SplitSeq(text, ";") {
		cells := strings.Split(each+",,", ",")
		s := store.KnownStudent{Player: cells[0], StudentRecord: store.StudentRecord{RealName: cells[2], StudentID: cells[3], Email: cells[4]}}
		if cells[1] == "was" {
			s.FormerClassIDs = []string{"in"}
		} else {
			s.ClassIDs = []string{cells[1]}
		}
		people = append(people, newPerson(s))
	}
	return people
}

func TestRowsAreMatchedWithKnownStudents(t *testing.T) {
	class := Class{ID: "in"}
	for name, c := range map[string]struct{ known, rows, want string }{
		"namesakes match once each":      {"Al,in,al ho", "Al Ho;Al Ho", "Al,Al Ho;new,Al Ho"},
		"an ID tells namesakes apart":    {"Bo,in,Bo Li,007", "Bo Li,9;Bo Li,7", "new,Bo Li,9;Bo,Bo Li,007"},
		"so does an address":             {"Bo,in,Bo Li,,a@x", "Bo Li,,b@x", "new,Bo Li,,b@x"},
		"dropped zeros come back":        {"Bo,in,Bo Li,7", "Bo Li,007", "Bo,Bo Li,007"},
		"a member's name is corrected":   {"Cy,in,Cy Woo,3,a@x", "Cy Wu,3,b@x", "Cy,Cy Wu,3,b@x"},
		"a gap is filled, none is made":  {"Di,in,Di Ek,,d@x", "Di Ek,4", "Di,Di Ek,4,d@x"},
		"namesakes gain IDs by a guess":  {"Al,in,Al Ho;Al2,in,Al Ho", "Al Ho,1;Al Ho,2", "Al?,Al Ho,1;Al2?,Al Ho,2"},
		"another class, by ID and name":  {"Zoe,out,Zoë O'Neil,01234", "ONEIL ZOE,1234.0", "Zoe,Zoë O'Neil,01234"},
		"with a middle name":             {"Ann,out,Ann Lee,1", "Ann M. Lee,1", "Ann,Ann M. Lee,1"},
		"another class, by address":      {"Rob,out,Robert Ek,,R@x", "Rob Ek,5,r@X", "Rob,Rob Ek,5,R@x"},
		"a respelled name":               {"Jon,out,Jon Ek,,j@x", "John Ek,,j@x", "Jon,John Ek,,j@x"},
		"a new family name":              {"Ann,out,Ann Lee,,a@x", "Ann Stone,,a@x", "Ann,Ann Stone,,a@x"},
		"a nickname with the same ID":    {"Rob,out,Robert Ek,5,r@x", "Bob Ek,5,r@x", "Rob,Bob Ek,5,r@x"},
		"a brother in another class":     {"Ann,out,Ann Lee,,p@x", "Bob Lee,,p@x", "new,Bob Lee,,p@x"},
		"a stepbrother":                  {"Ann,out,Ann Lee,1,p@x", "Bob Stone,,p@x", "new,Bob Stone,,p@x"},
		"a twin":                         {"Maria,out,Maria Paz,,p@x", "Mario Paz,,p@x", "new,Mario Paz,,p@x"},
		"the family name comes first":    {"Kim,out,Kim Minji,1001,p@x", "Kim Minsu,2002,p@x", "new,Kim Minsu,2002,p@x"},
		"an address on two rows":         {"Kim,out,Kim Minji,,p@x", "Kim Minsu,,p@x;Kim Jun,,p@x", "new,Kim Minsu,,p@x;new,Kim Jun,,p@x"},
		"a list is numbered afresh":      {"Ann,in,Ann Lee,1;Bob,in,Bob Lee,2", "Amy Lee,1;Ann Lee,2;Bob Lee,3", "ID 1 to Amy Lee"},
		"a classmate's name and ID":      {"Ann,in,Ann Lee,1;Bob,in,Bob Lee,2", "Bob Lee,1", "belongs to Ann Lee"},
		"accents tell two apart":         {"A,in,Văn Hùng;B,in,Văn Hưng", "Văn Hưng;Văn Hùng", "B,Văn Hưng;A,Văn Hùng"},
		"so does the order of words":     {"Tom,in,Thomas James", "James Thomas;Thomas James", "new,James Thomas;Tom,Thomas James"},
		"one ID, but two addresses":      {"Wei,out,Wei Wang,1,a@x", "Wei Wang,1,b@x", "new,Wei Wang,1,b@x"},
		"another class keeps its ID":     {"Ann,out,Ann Lee,1,a@x", "Ann Lee,77,a@x", "Ann,Ann Lee,1,a@x"},
		"two lists that count from 1":    {"Ann,out,Ann Lee,1", "Bob Lee,1", "new,Bob Lee,1"},
		"a name alone is not enough":     {"Ann,out,Ann Lee,1", "Ann Lee", "new,Ann Lee"},
		"except for a former student":    {"Ann,was,Ann Lee,1", "Ann Lee", "Ann,Ann Lee,1"},
		"a parent's address":             {"Ann,out,Ann Lee,1,p@x", "Bob Lee,2,p@x", "new,Bob Lee,2,p@x"},
		"a parent's address, and no IDs": {"Ann,in,Ann Lee,,p@x", "Bob Lee,,p@x;Ann Lee,,p@x", "new,Bob Lee,,p@x;Ann,Ann Lee,,p@x"},
		"a member before their double":   {"Ann,out,Ann Lee,1,a@x;Ann2,in,Ann Lee,1", "Ann Lee,1,a@x", "Ann2,Ann Lee,1,a@x"},
		"members swap IDs":               {"Al,in,Al Ho,1,a@x;Bo,in,Bo Li,2,b@x", "Al Ho,2,a@x;Bo Li,1,b@x", "Al,Al Ho,2,a@x;Bo,Bo Li,1,b@x"},
		"a member's ID for a stranger":   {"Ann,in,Ann Lee,1", "Bo Li,01", "belongs to Ann Lee"},
		"a member's ID for a classmate":  {"Al,in,Al Ho,1,a@x;Bo,in,Bo Li,2,b@x", "Al Ho,2,a@x", "belongs to Bo Li"},
	} {
		var rows []roster.Student
		for row := range strings.SplitSeq(c.rows, ";") {
			cells := strings.Split(row+",,", ",")
			rows = append(rows, roster.Student{Name: cells[0], ID: cells[1], Email: cells[2]})
		}
		matches, err := matchStudents(class, rows, parsePeople(c.known))
		if err != nil {
			if !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: the error is %v", name, err)
			}
			continue
		}
		var got []string
		for _, m := range matches {
			player, r := "new", m.record(class)
			if m.student != nil {
				player = m.student.Player
			}
			if m.guessed {
				player += "?"
			}
			got = append(got, strings.TrimRight(strings.Join([]string{player, r.RealName, r.StudentID, r.Email}, ","), ","))
		}
		if strings.Join(got, ";") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestLikelyDuplicates(t *testing.T) {
	for known, want := range map[string]string{
		"Ann,out,Ann Lee,1;Ann2,in,Ann Lee,01":             "Ann2 Ann",
		"Ann,in,Ann Lee;Ann2,in,ann lee,2":                 "Ann2 Ann",
		"Rob,in,Rob Ek,1,r@x;Bob,out,Bob Ek,2,r@x":         "Bob Rob",
		"Nia,in,;Nia2,in,Nia Roy,8":                        "Nia2 Nia",
		"Mia,was,;Mia2,in,Mia Ito":                         "Mia2 Mia",
		"jose_diaz7,in,;José,in,José Díaz":                 "José jose_diaz7",
		"Ann,in,Ann Lee-Stone,1;Ann2,in,Ann Lee":           "Ann2 Ann",
		"Nia,out,;Nia2,in,Nia Roy":                         "",
		"Nia,in,;Nia2,in,":                                 "",
		"Wei,in,Wei Wang,100;Wei2,in,Wei Wang,102":         "",
		"Al,in,Al Ho,1;Bo,out,Bo Li,1;Bo2,out,Bo Li,1":     "",
		"A,out,X Y;B,out,X Y;C,out,X Y;D,out,X Y;E,in,X Y": "E A;E B;E C",
	} {
		var got []string
		for _, d := range findDuplicates(Class{ID: "in"}, parsePeople(known)) {
			got = append(got, d.Player+" "+d.Into)
		}
		if strings.Join(got, ";") != want {
			t.Errorf("%s: got %q, want %q", known, got, want)
		}
	}
}
