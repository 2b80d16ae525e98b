package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/pkg/sftp"
	"golang.org/x/crypto/ssh"
)

const (
	classSize     = 30
	longGameMoves = 200_000
	oneMoveGames  = 32_000
	setUpTimeout  = 10 * time.Minute

	// labMaze is the level that the class is assigned as "lab". Moving east and west from its
	// start never wins it.
	labMaze = "5 7\nXXXXXXX\nXS    X\nXXXXX X\nXE    X\nXXXXXXX\n"

	// These players log in with the school's student key. The hoarder has the one-move games,
	// and the explorer has the long game and asks for large levels.
	hoarder  = "Hoarder"
	explorer = "Explorer"
)

// A school is a data folder that a teacher has prepared, and what clients need to know about
// it. Each trial of the mischief measure starts a server on its own copy of the folder.
type school struct {
	data       string
	teacherKey ssh.Signer

	// StudentKey is the path of a private key.
	StudentKey string
	// Class is the class that is timed, and Paused is another class, which the teacher has paused.
	Class, Paused []slip
	EnrolCode     string // of Class
	LongReplay    string // the long game's ID
}

// A slip is a student's name and pass.
type slip struct{ Player, Pass string }

func (s slip) loginLine() string { return "login " + s.Player + " " + s.Pass }

// startSchoolServer starts Warren with all three transports.
func (b *bench) startSchoolServer(data string, flags ...string) (*server, ports, error) {
	args := []string{"serve", "--data", data, "--ssh", anyLoopbackPort, "--telnet", anyLoopbackPort, "--web", anyLoopbackPort, "--public-host", loopback}
	server, err := b.start(readyLine, b.warren, append(args, flags...)...)
	if err != nil {
		return nil, ports{}, err
	}
	listening, err := server.ports()
	if err != nil {
		server.stop()
	}
	return server, listening, err
}

// setUpSchool prepares a school through the commands that teachers and students use.
func (b *bench) setUpSchool(ctx context.Context) (*school, error) {
	ctx, cancel := context.WithTimeout(ctx, setUpTimeout)
	defer cancel()
	s := &school{data: filepath.Join(b.folder, "school"), StudentKey: filepath.Join(b.folder, "student")}
	teacherKey := filepath.Join(b.folder, "teacher")
	studentKey, err := writeKey(s.StudentKey)
	if err != nil {
		return nil, err
	}
	if s.teacherKey, err = writeKey(teacherKey); err != nil {
		return nil, err
	}
	if output, err := exec.CommandContext(ctx, b.warren, "teacher", "add", teacherKey+".pub", "--data", s.data).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("cannot add the teacher: %w\n%s", err, output)
	}
	// At the default input rate, typing the games would take minutes.
	server, listening, err := b.startSchoolServer(s.data, "--input-rate", "1000000")
	if err != nil {
		return nil, err
	}
	defer server.stop()

	teacher, err := listening.SSH.dialSSH(ctx, "teacher", s.teacherKey)
	if err != nil {
		return nil, err
	}
	if err := s.makeClasses(teacher, b.shrink(classSize)); err != nil {
		return nil, err
	}
	student, err := listening.SSH.dialSSH(ctx, explorer, studentKey)
	if err != nil {
		return nil, err
	}
	if s.LongReplay, err = playLongGame(student, b.shrink(longGameMoves)); err != nil {
		return nil, err
	}
	if student, err = listening.SSH.dialSSH(ctx, hoarder, studentKey); err != nil {
		return nil, err
	}
	return s, hoardGames(student, s.EnrolCode, b.shrink(oneMoveGames))
}

// makeClasses imports both classes, assigns work to the first and pauses the second.
func (s *school) makeClasses(teacher sshClient, size int) (err error) {
	if s.Class, err = importClass(teacher, "timed", size); err != nil {
		return err
	}
	if s.Paused, err = importClass(teacher, "waiting", size); err != nil {
		return err
	}
	if err := upload(teacher, "lab.txt", labMaze); err != nil {
		return err
	}
	for _, command := range []string{"assign timed lab", "assign timed maze --own", "assign timed world --own", "pause waiting"} {
		if _, err := teacher.run(command, ""); err != nil {
			return err
		}
	}
	classes, err := runListing[struct{ Name, Code string }](teacher, "class list")
	for _, class := range classes {
		if class.Name == "timed" {
			s.EnrolCode = class.Code
		}
	}
	return err
}

func importClass(teacher sshClient, class string, size int) ([]slip, error) {
	var roster strings.Builder
	roster.WriteString("Name,ID\n")
	for i := range size {
		fmt.Fprintf(&roster, "Pupil %s,%s%d\n", class, class, i)
	}
	if _, err := teacher.run("class new "+class, ""); err != nil {
		return nil, err
	}
	if err := upload(teacher, "classes/"+class+".csv", roster.String()); err != nil {
		return nil, err
	}
	slips, err := runListing[slip](teacher, "class import "+class+" "+class+".csv")
	if err == nil && len(slips) != size {
		err = fmt.Errorf("a roster of %d students made %d slips", size, len(slips))
	}
	return slips, err
}

// runListing runs a remote command with --json, and returns its rows.
func runListing[Row any](client sshClient, command string) (rows []Row, err error) {
	output, err := client.run(command+" --json", "")
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal([]byte(output), &rows)
	return rows, err
}

func upload(teacher sshClient, path, text string) error {
	files, err := sftp.NewClient(teacher.Client)
	if err != nil {
		return err
	}
	defer files.Close()
	file, err := files.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC)
	if err != nil {
		return err
	}
	_, err = io.WriteString(file, text)
	return errors.Join(err, file.Close())
}

// playLongGame wins maze1 in about the given number of moves, and returns the replay's ID.
func playLongGame(student sshClient, moves int) (string, error) {
	const solution, pairsInLine = "eessww", 1000
	var input strings.Builder
	for pairs := (moves - len(solution)) / 2; pairs > 0; pairs -= pairsInLine {
		input.WriteString(strings.Repeat("ew", min(pairs, pairsInLine)) + "\n")
	}
	output, err := student.run("play maze1", input.String()+solution+"\n")
	if err != nil {
		return "", err
	}
	id := regexp.MustCompile(`To watch it: replay (\w+)`).FindStringSubmatch(output)
	if id == nil {
		return "", errors.New("the long game was not recorded")
	}
	return id[1], nil
}

// hoardGames plays one-move games, enrols their player, and checks that they count as attempts.
func hoardGames(student sshClient, enrolCode string, games int) error {
	// The games come before the enrolment and never return to the menu, because the menu works
	// out a student's marks each time that it is shown.
	if err := playUnwonGame(student, "lab", "e\n"+strings.Repeat("play lab\ne\n", games-1)); err != nil {
		return err
	}
	if _, err := student.run("enrol "+enrolCode, ""); err != nil {
		return err
	}
	tasks, err := runListing[struct{ Attempts int }](student, "tasks")
	attempts := 0
	for _, task := range tasks {
		attempts += task.Attempts
	}
	if err == nil && attempts != games {
		err = fmt.Errorf("%d one-move games made %d attempts", games, attempts)
	}
	return err
}

// openRoom has the teacher host a room that anyone may join, and returns its code. The teacher
// stays in the room until ctx is done.
func (s *school) openRoom(ctx context.Context, listening ports) (string, error) {
	teacher, err := listening.SSH.dialSSH(ctx, "teacher", s.teacherKey)
	if err != nil {
		return "", err
	}
	menu, err := teacher.openMenu(false)
	if err != nil {
		return "", err
	}
	answer, err := menu.ask("host maze:7", promptEnd)
	if err != nil {
		return "", err
	}
	code := regexp.MustCompile(`room (\w+)> `).FindStringSubmatch(answer)
	if code == nil {
		return "", fmt.Errorf("cannot open a room: %s", excerpt(answer))
	}
	go io.Copy(io.Discard, menu.output) //nolint:errcheck // it ends with the connection
	return code[1], nil
}
