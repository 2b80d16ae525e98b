package main

import (
	"context"
	"errors"
	"os"

	"github.com/alecthomas/kong"

	"warren/internal/server/admin"
	"warren/internal/store/datadir"
)

// withServiceDir calls run with the data that the flags and any installed service
// point to, and with a context that a signal cancels.
func withServiceDir(command *kong.Context, flags storage, run func(context.Context, datadir.Dir) error) error {
	dir, err := flags.serviceDir(command)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	return run(ctx, dir)
}

type backupCommand struct {
	Path    string  `arg:"" type:"path" help:"The zip file to write."`
	Folders storage `embed:""`
}

func (c *backupCommand) Run(command *kong.Context) error {
	return withServiceDir(command, c.Folders, func(ctx context.Context, dir datadir.Dir) error {
		return admin.Backup(ctx, os.Stdout, dir, c.Path)
	})
}

type restoreCommand struct {
	Path    string  `arg:"" type:"path" help:"A file that warren backup wrote."`
	Folders storage `embed:""`
}

func (c *restoreCommand) Run(command *kong.Context) error {
	return withServiceDir(command, c.Folders, func(ctx context.Context, dir datadir.Dir) error {
		return admin.Restore(ctx, os.Stdout, dir, c.Path)
	})
}

type moveCommand struct {
	Database databaseURL `env:"WARREN_DATABASE" placeholder:"URL" help:"An empty PostgreSQL database."`
	Data     string      `default:"${data}" env:"WARREN_DATA" type:"path" placeholder:"DIR" help:"The server's own folder (${default})."`
}

func (c *moveCommand) Run(command *kong.Context) error {
	return withServiceDir(command, storage{folders{Data: c.Data}, c.Database}, func(ctx context.Context, dir datadir.Dir) error {
		return admin.Move(ctx, os.Stdout, dir)
	})
}

type teacherCommand struct {
	Add    addTeacherCommand    `cmd:"" help:"Make a public key a teacher's. The server may be running."`
	Invite inviteTeacherCommand `cmd:"" help:"Print a link with which a teacher gets a pass for the web pages. The server may be running."`
}

type addTeacherCommand struct {
	KeyFile    string         `arg:"" name:"keyfile" type:"path" help:"A public key, such as ~/.ssh/id_ed25519.pub."`
	OwnClasses bool           `help:"Let the teacher reach only their own and shared classes, and not the whole server."`
	Name       string         `xor:"who" placeholder:"NAME" help:"The new teacher's name, in place of the key's comment."`
	For        string         `xor:"who" placeholder:"NAME" help:"Add the key to a teacher who has one already."`
	Storage    teacherStorage `embed:""`
}

func (c *addTeacherCommand) Run(command *kong.Context) error {
	return c.Storage.run(command, func(ctx context.Context, dir datadir.Dir) error {
		return admin.AddTeachers(ctx, os.Stdout, dir, c.KeyFile, admin.TeacherRequest{Name: c.Name, For: c.For, OwnClassesOnly: c.OwnClasses})
	})
}

type inviteTeacherCommand struct {
	Name    string         `arg:"" help:"The name of a new teacher, or of one who needs a new pass."`
	Admin   bool           `help:"Make a new teacher an administrator, who reaches the whole server."`
	Storage teacherStorage `embed:""`
}

func (c *inviteTeacherCommand) Run(command *kong.Context) error {
	return c.Storage.run(command, func(ctx context.Context, dir datadir.Dir) error {
		return admin.InviteTeacher(ctx, os.Stdout, dir, c.Name, c.Admin)
	})
}

// teacherStorage are the flags that say where a server keeps its teachers.
type teacherStorage struct {
	Data     string      `default:"${data}" env:"WARREN_DATA" type:"path" placeholder:"DIR" help:"The server's own folder (${default})."`
	Database databaseURL `env:"WARREN_DATABASE" placeholder:"URL" help:"The server's PostgreSQL database, if it has one."`
}

func (s teacherStorage) run(command *kong.Context, run func(context.Context, datadir.Dir) error) error {
	return withServiceDir(command, storage{folders{Data: s.Data}, s.Database}, run)
}

type healthCommand struct {
	Metrics address `required:"" env:"WARREN_METRICS" placeholder:"ADDR" help:"The server's --metrics address."`
}

func (c *healthCommand) Run() error {
	if c.Metrics == off {
		return errors.New("the server's --metrics is off, so it has no health check")
	}
	return admin.CheckHealth(os.Stdout, string(c.Metrics))
}
