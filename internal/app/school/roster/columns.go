package roster

import (
	"fmt"
	"slices"
	"strings"

	"warren/games"
)

// The kinds of column. They are indices into columns and headings.
const (
	fullName = iota
	givenName
	familyName
	studentID
	emailAddress
	platformID
	sisUserID
	sisLoginID
	section
	role
	status
	enabled
	enrollStatus
	kinds
)

var nameKinds = []int{fullName, givenName, familyName}

// columns holds the position in a row of each kind of column, or -1 if the file does not have it.
type columns [kinds]int

var noColumns = columns(slices.Repeat([]int{-1}, kinds))

// headings lists the keys of the recognised headings for each kind of column. If a file has two
// from one list, the one that is earlier in the list is used.
var headings = [kinds][]string{
	fullName: strings.Fields(`fullname studentname studentsname studentfullname pupilname learnername lastfirst namelastfirst lastnamefirstname
		sortablename name names student students pupil pupils learner participant displayname nom nombre naam
		fullnames studentnames studentsnames namestudent namesstudents pupilnames pupilsname pupilsnames namepupil namespupils
		learnernames learners participantname participants childname child children
		vollstandigername namevorname nachnamevorname vornamenachname schulername schulernamen nameschulers namen schuler schulerin teilnehmer
		nomcomplet nomprenom prenomnom nomeleve nomseleves nometudiant noms eleve eleves etudiant etudiants
		nombrecompleto nombreapellidos apellidosnombre apellidosnombres nombresapellidos nombrealumno nombreestudiante nombres alumno alumnoa alumnos estudiante estudiantes
		volledigenaam naamleerling leerlingnaam naamstudent studentnaam leerling leerlingen studenten`),
	givenName: strings.Fields(`firstname firstnames studentfirstname givenname givennames forename forenames legalforename first given fname
		vorname vornamen prenom prenoms voornaam voornamen roepnaam`),
	familyName: strings.Fields(`lastname studentlastname surname legalsurname familyname last family lname lastnames surnames
		nachname familienname nomfamille nomdefamille apellido apellidos primerapellido achternaam familienaam`),
	studentID: strings.Fields(`studentid studentnumber studentno idnumber sisuserid sisid orgdefinedid pupilid candidatenumber admissionnumber
		rollnumber rollno matrikelnummer sid studentnum studentidnumber studentsisid
		idnummer schulernummer schulerid matrikelnr numeroidentification numeroetudiant netudiant noetudiant matricule
		numeroid numeroidentificacion matricula studentnummer leerlingnummer
		userid id identifier sourcedid`),
	emailAddress: strings.Fields(`studentemail studentemailaddress schoolemail email emailaddress emailaddr emailid emails mail
		emailadresse adressecourriel adresseemail adressemail courriel
		direccioncorreo direccioncorreoelectronico correoelectronico correo emailadres`),
	platformID:   strings.Fields(`canvasuserid canvasid id`),
	sisUserID:    strings.Fields(`sisuserid studentsisid sisid`),
	sisLoginID:   strings.Fields(`sisloginid loginid`),
	section:      strings.Fields(`section sections sectionname`),
	role:         strings.Fields(`role roles userrole courserole usertype enrollmenttype rolle rollen rol`),
	status:       strings.Fields(`enrollmentstatus enrolmentstatus status statut estado`),
	enabled:      strings.Fields(`enableduser`),
	enrollStatus: strings.Fields(`enrollstatus`),
}

var (
	nameHeadings = newVocabulary(strings.Join(slices.Concat(headings[:studentID]...), " "))
	// halfNameHeadings mean a whole name, unless the header also has one half of a name.
	halfNameHeadings = newVocabulary(`name nom noms nombre nombres naam`)
)

func (c columns) hasName() bool { return c[fullName] >= 0 || c[givenName] >= 0 || c[familyName] >= 0 }

// count returns the number of kinds of column that were found.
func (c columns) count() int {
	return len(slices.DeleteFunc(c[:], func(place int) bool { return place < 0 }))
}

// isPartOf reports whether other has each of these columns in the same place.
func (c columns) isPartOf(other columns) bool {
	for kind, place := range c {
		if place >= 0 && place != other[kind] {
			return false
		}
	}
	return true
}

// headingKeys returns the key of each cell of a header. It leaves out "Identifier" except in a
// OneRoster file, because Moodle's is a number that changes with each assignment.
func headingKeys(cells []string) []string {
	keys := make([]string, len(cells))
	for i, cell := range cells {
		keys[i] = keyOf(cell)
	}
	if i := slices.Index(keys, "identifier"); i >= 0 && !slices.Contains(keys, "sourcedid") {
		keys[i] = ""
	}
	return keys
}

// findHeading returns the position of the best heading of a kind among the usable columns, or -1.
func findHeading(keys []string, kind int, usable func(column int) bool) int {
	for _, heading := range headings[kind] {
		if i := slices.Index(keys, heading); i >= 0 && usable(i) {
			return i
		}
	}
	return -1
}

// parseHeader finds the columns that a header's keys name.
func parseHeader(keys []string) (c columns) {
	for kind := range c {
		c[kind] = findHeading(keys, kind, func(int) bool { return true })
	}
	// Canvas trusts this number above all else, so another system's "ID" must not pass for it.
	if c[platformID] >= 0 && keys[c[platformID]] == "id" && !slices.Contains(keys, "sisuserid") && !slices.Contains(keys, "sisloginid") {
		c[platformID] = -1
	}
	switch hasGiven, hasFamily := c[givenName] >= 0, c[familyName] >= 0; {
	case c[fullName] < 0 || hasGiven == hasFamily:
	case !halfNameHeadings.has(keys[c[fullName]]):
		c[givenName], c[familyName] = -1, -1
	case hasGiven:
		c[fullName], c[familyName] = -1, c[fullName]
	default:
		c[fullName], c[givenName] = -1, c[fullName]
	}
	return c
}

// findColumns settles which columns the table's students are read from.
func (t *table) findColumns() *games.Problem {
	if t.header == nil {
		return t.inferColumns()
	}
	for _, kind := range []int{fullName, givenName, familyName, studentID, emailAddress, role} {
		if i := t.columns[kind]; i >= 0 && slices.Contains(t.keys[i+1:], t.keys[i]) {
			return problemAt(t.headerLine, fmt.Sprintf("two columns are headed %q: rename one", t.header[i]))
		}
	}
	if t.columns[role] < 0 && slices.Contains(t.keys, "usermasteridentifier") {
		return problemAt(t.headerLine, `a OneRoster 1.2 file lists staff and students alike: add a column "role" that says who is a student`)
	}
	// Platforms export columns that a school does not use, so an empty one gives way to the next best.
	for kind, value := range map[int]func(string) string{studentID: cleanID, emailAddress: addressIn} {
		t.columns[kind] = findHeading(t.keys, kind, func(column int) bool {
			return slices.ContainsFunc(t.rows, func(r row) bool { return value(r.cell(column)) != "" && !t.isHeading(r) })
		})
	}
	// A full name beside both halves is only needed for a row that has neither.
	if !slices.ContainsFunc(t.rows, func(r row) bool { return t.cell(r, fullName) != "" && t.cell(r, givenName)+t.cell(r, familyName) == "" }) &&
		t.columns[givenName] >= 0 {
		t.columns[fullName] = -1
	}
	return nil
}
