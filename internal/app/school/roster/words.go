package roster

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A vocabulary is a set of words, each as [wordsOf] or [keyOf] would give it. The vocabularies
// cover English, German, French, Spanish and Dutch, mostly with one line for each.
type vocabulary map[string]bool

func newVocabulary(words string) vocabulary {
	v := vocabulary{}
	for word := range strings.FieldsSeq(words) {
		v[word] = true
	}
	return v
}

func (v vocabulary) has(word string) bool { return v[word] }

func (v vocabulary) hasAny(words []string) bool { return slices.ContainsFunc(words, v.has) }

// wordsOf splits text into words in lower case and without accents. It leaves out small words
// such as "of", so that "Name of the student" and "Student's name" have the same words.
func wordsOf(text string) []string {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(strings.ReplaceAll(text, "#", " number ")))
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.DeleteFunc(words, smallWords.has)
}

// keyOf returns the form in which headings and labels are compared.
func keyOf(text string) string { return strings.Join(wordsOf(text), "") }

var (
	smallWords = newVocabulary(`s of the and
		der des und in innen
		d l de du la et
		del y
		van en`)

	// gradebookLabels are what gradebooks put in the name column of other rows, with a dash between words.
	gradebookLabels = newVocabulary(`points points-possible possible-points max-points maximum-points maximum minimum out date due-date
			average class-average overall-average group-average median sum subtotal grand-total count weight range
		punkte mogliche-punkte punkte-moglich maximale-punkte maximale-punktzahl punktzahl datum abgabedatum durchschnitt
			klassendurchschnitt gesamtdurchschnitt gesamtmittelwert mittelwert schnitt summe anzahl
		points-possibles bareme coefficient date-limite moyenne moyenne-classe moyenne-generale mediane somme effectif
		puntos puntos-posibles puntuacion-maxima fecha fecha-entrega promedio promedio-clase promedio-general media-clase
		punten mogelijke-punten punten-mogelijk maximumpunten inleverdatum gemiddelde klasgemiddelde klassengemiddelde aantal`)
	// labelsOrNames are such labels that are also given names.
	labelsOrNames = newVocabulary(`mean media suma som`)
	// totalWords begin a row of totals.
	totalWords = newVocabulary(`total totals gesamt insgesamt gesamtsumme totaux totales totaal`)
	// testStudents are the keys of the names of a platform's own test account.
	testStudents = newVocabulary(`teststudent studenttest testteilnehmer testschuler testetudiant etudianttest
		estudianteprueba pruebaestudiante testcursist`)

	// groupWords name a group of students or a list of them. They are hardly ever part of a person's name.
	groupWords = newVocabulary(`class classes section group period year grade team course cohort semester term homeroom
			roster list register students pupils learners participants names boys girls
		klasse gruppe kurs jahrgang stufe abschnitt liste klassenliste namensliste schulerliste teilnehmerliste teilnehmer teilnehmende
			schulerinnen studierende namen jungen madchen
		classe groupe cours annee periode equipe niveau eleves etudiants noms garcons filles
		clase grupo curso seccion periodo grado equipo lista listado alumnos alumnas alumnado estudiantes participantes nombres chicos chicas
		klas groep cursus leerjaar sectie lijst klassenlijst namenlijst leerlingen studenten deelnemers jongens meisjes`)
	// numberedWords name a group only together with a code, as in "Block 2". Some are also surnames.
	numberedWords = newVocabulary(`block set form room table lab week page hour stream level raum woche seite salle semaine aula semana pagina lokaal blok`)

	// dateWords are the months and the days of the week.
	dateWords = newVocabulary(`january february march april may june july august september october november december
			jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri
		januar februar marz mai juni juli oktober dezember okt dez montag dienstag mittwoch donnerstag freitag
		janvier fevrier mars avril juin juillet aout septembre octobre novembre decembre lundi mardi mercredi jeudi vendredi
		enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre lunes martes miercoles jueves viernes
		januari februari maart mei augustus maandag dinsdag woensdag donderdag vrijdag`)

	// studentRoles and otherRoles are the words that a role column is known to hold.
	studentRoles = newVocabulary(`student students pupil learner participant member attendee presenter studentenrollment
		schuler schueler schulerin studentin studierende studierender teilnehmer teilnehmerin teilnehmende mitglied referent
		eleve etudiant etudiante apprenant apprenante participante membre presentateur
		alumno alumna estudiante miembro moderador
		leerling cursist deelnemer lid presentator`)
	otherRoles = newVocabulary(`teacher coteacher instructor professor lecturer tutor ta assistant aide reader grader staff faculty
			administrator admin manager creator designer observer proctor principal counselor guardian parent relative guest owner organizer organiser
			teacherenrollment taenrollment designerenrollment observerenrollment studentviewenrollment
		lehrer lehrerin lehrkraft lehrende lehrperson klassenlehrer klassenlehrerin trainer trainerin dozent dozentin tutorin
			eltern elternteil erziehungsberechtigte gast besitzer organisator
		enseignant enseignante professeur professeure prof formateur formatrice tuteur tutrice gestionnaire administrateur observateur
			invite proprietaire organisateur
		profesor profesora docente maestro maestra tutora gestor administrador observador padre madre invitado propietario organizador
		leraar lerares leerkracht docent docente mentor beheerder ouder voogd eigenaar`)
	// staffTitles head a list of people who are not students.
	staffTitles = newVocabulary(`teachers instructors tutors assistants tas staff faculty parents guardians observers
		lehrer lehrerinnen lehrkrafte lehrende dozenten eltern
		enseignants professeurs personnel
		profesores profesorado docentes maestros padres personal
		leraren leerkrachten docenten personeel ouders`)
	honorifics = newVocabulary(`mr mrs ms miss dr prof herr frau mme monsieur madame sra senor senora dhr mevr meneer mevrouw juf meester`)

	// leftStatuses are the keys of the statuses of a student who is no longer in a class.
	leftStatuses = newVocabulary(`tobedeleted deleted inactive dropped withdrawn suspended unenrolled transferred transferredout graduated concluded left
		inaktiv abgemeldet ausgetreten gesperrt
		inactif suspendu desinscrit radie
		inactivo inactiva suspendido baja retirado
		inactief uitgeschreven geschorst`)
)
