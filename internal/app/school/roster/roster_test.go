package roster

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"warren/games"
	"warren/internal/text/styled"
)

func read(text string) (Roster, error) { return Read(games.File{Name: "r.csv", Data: []byte(text)}) }

// summary gives each student's name, ID and address.
func summary(r Roster) string {
	var students []string
	for _, s := range r.Students {
		students = append(students, s.Name+"|"+s.ID+"|"+s.Email)
	}
	return strings.Join(students, "; ")
}

func TestARosterReadsTheSameHoweverItWasSaved(t *testing.T) {
	withIDs, without := "Ann Lee|007|; Zoë Ng|8|", "Ann Lee||; Zoë Ng||"
	utf16 := []byte{0xFF, 0xFE}
	for _, r := range "Full Name\tID\r\nAnn Lee\t007\r\nZoë Ng\t8\r\n" {
		utf16 = append(utf16, byte(r), 0)
	}
	for text, want := range map[string]string{
		"First name,Surname,ID number,Email address\nAnn,Lee,007,none\nZoë,Ng,8,\n":                                                      withIDs,
		"Student,ID,SIS User ID,Quiz\n,,,Manual Posting\n  Points Possible,,\n\"Lee, Ann\",1,007\n\"Ng, Zoë\",2,8\n\"Student, Test\",3,": withIDs,
		"\uFEFFStudents;;\r\n;;\r\nID;Name;Vorname\r\n007;Lee;Ann\r\n\r\n8;Ng;Zoe\u0308\r\n":                                             withIDs,
		"name,id\nAnn Lee,007\nAnn Lee,007\nname,id\nZoë Ng,8\n----\nTotal,2":                                                            withIDs,
		"Student #,Student's name\n'007,Ann Lee\n8.0,Zoë Ng":                                                                             withIDs,
		"Name;ID\nAnn Lee;1,234.00\nZoë Ng;5 678":                                                                                        "Ann Lee|1234|; Zoë Ng|5678|",
		"Student Names\nAnn Lee\nZoë Ng":                                                                                                 without,
		"Name,ID\nAnn Lee,n/a\nZoë Ng,n/a":                                                                                               without,
		"Name:,Ms Roy,Section:,7B\nFirst name,Last name,ID,Quiz,Test\nAnn,Lee,007\nZoë,Ng,8":                                             withIDs,
		string(utf16):                     withIDs,
		"007;Lee, Ann\n8;Ng, Zoë":         withIDs,
		"Ann Lee\n\n Zoë  Ng \n":          without,
		"Lee, Ann\nNg, Zoë":               without,
		"Year 7\nName\nLee, Ann\nNg, Zoë": without,
		"Last Name,First Name,Quiz\nDate,,1 May\nPoints,,10\nLee,Ann,3\nNg,Zoë,4": without,
	} {
		if got, err := read(text); err != nil || summary(got) != want {
			t.Errorf("%q returned %v, %v", text, got.Students, err)
		}
	}
}

func TestAnInvalidRosterIsRejectedWithItsLineNumber(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "1: there are no students",
		"PK\x03\x04":               "1: this is a workbook",
		"Ann,Lee\nZoë,Ng":          "1: cannot tell",
		"Class 7B\nAnn Lee":        "1: cannot tell",
		"Name,Name\nAnn,Lee":       "1: two columns",
		"Name,ID\nAnn,1\n\nBo,1":   "4: the ID 1 is also that of Ann",
		"Name,ID\nLee, Ann,1":      "2: this row has more cells",
		"Name,ID\nAnn,1\n,2":       "3: this row has no name",
		"Name,ID\nAnn,1.2E+11":     "2: a spreadsheet has rounded",
		"Name,Note\nAnn,\"x\nBo,y": "2: a quotation mark",
		"Name,ID\nAnn,007\nBo,7":   "3: the ID 7 is also that of Ann, on line 2",
		"Name,Email\nAnn Lee,a@example.org\nBo Lee,A@example.org": "3: the e-mail address A@example.org is also that of Ann Lee",
		"Name,ID,Email\nAnn,1,a@example.org\nAnn,2,a@example.org": "3: the e-mail address",
		"Student,ID,SIS Login ID,Quiz\nPunti possibili,,,10":      `2: cannot tell whether "Punti possibili"`,
		"Name\nAnn Lee,101":                                                 "2: this row has more cells",
		"Name,ID\n#N/A,1":                                                   `2: "#N/A" does not look like a name`,
		"Name\n\"Ann Lee, Bo Tam, Cy Dunn\"":                                `2: "Ann Lee, Bo Tam, Cy Dunn" does not look`,
		"Name,Role\nAnn,captain":                                            `2: cannot tell whether the role "captain"`,
		"Name,Role\nAnn,Student teacher":                                    "2: cannot tell whether the role",
		"Name,ID\nAnn Lee,1\nTeachers,\nTess Roy,2":                         `3: the rows under "Teachers"`,
		"Name,ID\nAnn Lee,1\nMorning,":                                      `3: cannot tell whether "Morning"`,
		"Name\nAnn Lee\nBlue group":                                         "3: cannot tell whether",
		"Name\nAnn Lee\nMrs Roy":                                            "3: cannot tell whether",
		"Name\nAnn\nSuma":                                                   "3: cannot tell whether",
		"First,Last,ID\nAnn,Lee,1\nRed Foxes,,":                             "3: cannot tell whether",
		"Name,ID\nAnn Lee,1\n\nID,Name,Email\n2,Bo Tam,":                    "4: this looks like the header of a second table",
		"sourcedId,givenName,familyName,userMasterIdentifier\nt1,Tess,Roy,": "1: a OneRoster 1.2 file",
		"\xd0\xcf\x11\xe0":                                                  "1: this is a workbook",
		"Name\nZo\xeb":                                                      `2: this line is in an unknown encoding: open the file in a spreadsheet, and save it as "CSV UTF-8" or as .xlsx`,
		strings.Repeat("a", 101):                                            "1: the name or ID is too long",
		strings.Repeat("Ann\n", 1001):                                       "1001: there are too many students",
	} {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), "r.csv:"+want) {
			t.Errorf("%.40q returned %v, want %s", text, err, want)
		}
	}
}

func TestEachPlatformsLayoutIsRead(t *testing.T) {
	for _, c := range []struct{ platform, text, want, columns string }{
		{
			"Canvas with names in two columns", "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n,,,,,,Manual Posting\n" +
				"    Points Possible,,,,,,10.00\nLee,Ann,41,007,alee,7B,EX\nStudent,Test,43,,9f3c,7B,",
			"Ann Lee|007|", "FirstName+LastName/SIS User ID/",
		},
		{"Canvas with no SIS IDs", "Student,ID,SIS User ID,SIS Login ID,Section\n\"Lee, Ann\",41,,alee,7B", "Ann Lee|41|", "Student/ID/"},
		{
			"Moodle", `"First name","Last name","ID number",Institution,Department,"Email address","Course total (Real)"` + "\nAnn,Lee,007,,,a@example.org,-",
			"Ann Lee|007|a@example.org", "First name+Last name/ID number/Email address",
		},
		{"a Moodle worksheet", "Identifier,Full name,Email address,Status\nParticipant 9,Ann Lee,a@example.org,No submission", "Ann Lee||a@example.org", "Full name//Email address"},
		{
			"Moodle in German", "Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Rollen\nAnn,Lee,7,a@example.org,Teilnehmer/in\nTess,Roy,,t@example.org,Trainer/in",
			"Ann Lee|7|a@example.org", "Vorname+Nachname/ID-Nummer/E-Mail-Adresse",
		},
		{
			"Moodle in French", "Prénom,Nom,Numéro d’identification,Adresse de courriel\nAnn,Lee,7,a@example.org",
			"Ann Lee|7|a@example.org", "Prénom+Nom/Numéro d’identification/Adresse de courriel",
		},
		{
			"Moodle in Spanish", "Nombre,Apellido(s),Número de ID,Dirección de correo\nAnn,Lee,7,a@example.org",
			"Ann Lee|7|a@example.org", "Nombre+Apellido(s)/Número de ID/Dirección de correo",
		},
		{
			"Google Classroom", "Last Name,First Name,Email Address,Essay\nDate,,,1 May\n,,Points,100\nLee,Ann,a@example.org,88\nClass average,,,88",
			"Ann Lee||a@example.org", "First Name+Last Name//Email Address",
		},
		{
			"Teams", "1. Summary\nMeeting title\t7B\nAttended participants\t3\n\n2. Participants\n" +
				"Name\tFirst Join\tLast Leave\tIn-Meeting Duration\tEmail\tParticipant ID (UPN)\tRole\n" +
				"Tess Roy\t5/1/26, 9:00:00 AM\t\t1h\tt@example.org\tt@example.org\tOrganizer\nLee, Ann\t5/1/26, 9:01:00 AM\t\t1h\ta@example.org\ta@example.org\tPresenter\n\n" +
				"3. In-Meeting Activities\nName\tJoin Time\tLeave Time\tDuration\tEmail\tRole\nLee, Ann\t5/1/26, 9:01:00 AM\t\t1h\ta@example.org\tPresenter",
			"Ann Lee||a@example.org", "Name//Email",
		},
		{
			"Gradescope", "First Name,Last Name,SID,Email,Role,Section\nWei,Wang,100,w1@example.org,Student,\nWei,Wang,102,w2@example.org,Student,\nTess,Roy,,t@example.org,TA,",
			"Wei Wang|100|w1@example.org; Wei Wang|102|w2@example.org", "First Name+Last Name/SID/Email",
		},
		{
			"a PowerSchool template", "Teacher Name:,Tess Roy,\nClass:,7B,\nPoints Possible:,10.0,\nStudent Num,Student Name,Score\n30017,\"Lee, Ann\",",
			"Ann Lee|30017|", "Student Name/Student Num/",
		},
		{
			"a PowerSchool export", "ID\tStudent_Number\tLastFirst\tEnroll_Status\n5\t7\tLee, Ann\t0\n6\t8\tTam, Bo\t2\n7\t9\tDunn, Cy\t-1",
			"Ann Lee|7|; Cy Dunn|9|", "LastFirst/Student_Number/",
		},
		{
			"OneRoster", "sourcedId,status,enabledUser,role,givenName,familyName,identifier,email\ns1,active,true,student,Ann,Lee,,\n" +
				"s2,tobedeleted,true,student,Bob,Stone,,\ns3,,FALSE,student,Cy,Dunn,,\nt1,active,true,teacher,Tess,Roy,,\ng1,active,true,guardian,Gil,Lee,,",
			"Ann Lee|s1|", "givenName+familyName/sourcedId/",
		},
		{"OneRoster with identifiers", "sourcedId,role,givenName,familyName,identifier\ns1,student,Ann,Lee,007", "Ann Lee|007|", "givenName+familyName/identifier/"},
		{"no header", "Ann Lee,7\nBo Tam,8,b@example.org", "Ann Lee|7|; Bo Tam|8|b@example.org", "column 1/column 2/column 3"},
	} {
		got, err := read(c.text)
		columns := strings.Join(got.NameColumns, "+") + "/" + got.IDColumn + "/" + got.EmailColumn
		if err != nil || summary(got) != c.want || columns != c.columns {
			t.Errorf("%s: got %s from %s, %v", c.platform, summary(got), columns, err)
		}
	}
}

func TestOnlyCanvasGivesAPlatformID(t *testing.T) {
	for text, want := range map[string]Platform{
		"Student,ID,SIS User ID,SIS Login ID,Section\n\"Lee, Ann\",41,007,alee,7B": {"41", "007", "alee", "7B"},
		"Student,ID,Section\n\"Lee, Ann\",41,7B":                                   {Section: "7B"},
	} {
		if got, err := read(text); err != nil || got.Students[0].Platform != want {
			t.Errorf("%q returned %v, %v", text, got.Students, err)
		}
	}
}

func TestARowThatIsNoStudentIsSkippedWithItsText(t *testing.T) {
	for header, rows := range map[string][]string{
		"Name,ID,Quiz": {
			"Points Possible,,10", "Due date,,1 May", "Class average,,7", "Total students,2", "Period 2", "Block A", "7B", "Students", "NAME,id",
			"Monday 4 May 2026", "2026-05-04", "Teacher: Ms Roy", "Tess Roy (teacher),9", "Class: 7B", "# a note", "---,---", ",,7.5", ",Total,7", "Test Student,5",
		},
		"Name,Matrikelnummer,Test":       {"Mögliche Punkte,,10", "Datum,,1.5.", "Durchschnitt,,7", "Gesamt,,9", "Klasse 7b", "Gruppe B", "4. Mai 2026", "Lehrerin: Frau Roy"},
		"Nom de l'élève,Matricule,Test":  {"Points possibles,,10", "Moyenne de la classe,,7", "Barème,,20", "Groupe 2", "Liste des élèves", "1er mai"},
		"Nombre completo,Matrícula,Test": {"Puntos posibles,,10", "Fecha,,1/5", "Promedio,,7", "Media,,7", "Grupo A", "4 de mayo de 2026", "Estudiante de prueba,3"},
		"Naam,Leerlingnummer,Toets":      {"Mogelijke punten,,10", "Gemiddelde,,7", "Totaal,,9", "Klas 2a", "Leerlingen", "4 mei"},
	} {
		for _, text := range rows {
			got, err := read(header + "\nAnn Lee,1\n" + text + "\nBo Tam,2")
			if err != nil || summary(got) != "Ann Lee|1|; Bo Tam|2|" || len(got.SkippedRows) != 1 {
				t.Errorf("%q returned %s, %v", text, summary(got), err)
			} else if row := got.SkippedRows[0]; row.Line != 3 || row.Text != text || row.Why == "" {
				t.Errorf("%q was listed as %+v", text, row)
			}
		}
	}
}

func TestANameThatLooksLikeALabelIsAStudent(t *testing.T) {
	names := []string{"Su Ma", "Ran Ge", "Masamune Date", "Jenny Block", "April May", "Max", "Anna Lehrer", "Student 1", "Van Som", "Given Moyo", "王伟"}
	if got, err := read("Name\n" + strings.Join(names, "\n")); err != nil || !slices.Equal(got.names(), slices.Sorted(slices.Values(names))) {
		t.Errorf("got %s, %v", summary(got), err)
	}
	if got, err := read("Name,ID\nSuma,1\nAnna Klasse,2\nCy Dunn,"); err != nil || summary(got) != "Suma|1|; Anna Klasse|2|; Cy Dunn||" {
		t.Errorf("got %s, %v", summary(got), err)
	}
}

func TestASuffixGoesAfterTheName(t *testing.T) {
	for _, row := range []string{`"Stone, Jr., Bob"`, `"Stone, Bob, Jr."`, `"Bob Stone, Jr."`, `Stone, Jr., Bob`} {
		for _, header := range []string{"Name\n", ""} {
			if got, err := read(header + row); err != nil || summary(got) != "Bob Stone, Jr.||" {
				t.Errorf("%q returned %s, %v", header+row, summary(got), err)
			}
		}
	}
}

func TestRowsWithOneNameAndOneAddressAreOneStudent(t *testing.T) {
	got, err := read("Name,ID,Email\nAnn Lee,,a@example.org\nANN LEE,7,Ann <A@example.org>\nAnn Lee,007,\nAnn Lee,,b@example.org")
	if err != nil || summary(got) != "Ann Lee|7|a@example.org; Ann Lee||b@example.org" || len(got.SkippedRows) != 2 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("Class 7B\nName,ID,Email,Role\n\"Stone, Jr., Bob\",'007,b@example.org,student\nPeriod 2\nTotal,1"))
	f.Add([]byte("Lee, Ann\n7;Bo;b@example.org"))
	f.Add([]byte("Vorname\tName\tSIS User ID\tID\tStatus\nAnn\tLee\t1.0\t2\tactive"))
	f.Fuzz(checkAnyFile)
}

// checkAnyFile checks what must hold whatever a file contains.
func checkAnyFile(t *testing.T, data []byte) {
	got, err := Read(games.File{Name: "r", Data: data})
	if problem, ok := errors.AsType[games.Problem](err); err != nil && (!ok || problem.Line < 1) {
		t.Fatalf("the error %v names no line", err)
	}
	for i, s := range got.Students {
		if s.check() != "" || styled.Clean(s.Name+s.ID+s.Email) != s.Name+s.ID+s.Email {
			t.Errorf("%+v was accepted", s)
		}
		if slices.ContainsFunc(got.Students[:i], func(other Student) bool { return SameID(s.ID, other.ID) }) {
			t.Errorf("two students have the ID %q", s.ID)
		}
	}
}

func TestAFormulaIsNeitherADateNorAStudent(t *testing.T) {
	for _, text := range []string{"Name\nAnn Lee\n=1+1", "Name,ID\nAnn Lee,7\n=1+1", "Bo Tam\nAnn Lee\n+1-1"} {
		if got, err := read(text); err == nil || !strings.HasPrefix(err.Error(), "r.csv:3:") {
			t.Errorf("%q returned %+v, %v", text, got, err)
		}
	}
}
