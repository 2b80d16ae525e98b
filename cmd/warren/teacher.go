package main

import (
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"warren/internal/app/teachers"
)

type teacherCommand struct {
	Add addTeacherCommand `cmd:"" help:"Make a public key a teacher's. The server may be running."`
}

type addTeacherCommand struct {
	KeyFile string `arg:"" name:"keyfile" type:"path" help:"A public key, such as ~/.ssh/id_ed25519.pub."`
	Data    string `default:"${data}" env:"WARREN_DATA" type:"path" placeholder:"DIR" help:"The server's own folder (${default})."`
}

func (c *addTeacherCommand) Run(command *kong.Context) error {
	server := storage{folders: folders{Data: c.Data}}
	if err := server.followService(command); err != nil {
		return err
	}
	keys, err := teachers.ReadKeys(c.KeyFile)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(server.Data, 0o700); err != nil {
		return fmt.Errorf("cannot use the data folder: %w", err)
	}
	fmt.Printf("Data      %s\n", server.Data)
	return server.asOwner(func() error { return addTeachers(server.teachers(), keys) })
}

func addTeachers(file string, keys []teachers.Key) error {
	for _, key := range keys {
		added, err := teachers.Add(file, key)
		switch {
		case err != nil:
			return err
		case added:
			fmt.Println(key.Name(), "is now a teacher, and logs in with the user name teacher.")
		default:
			fmt.Println(key.Name(), "is already a teacher.")
		}
	}
	return nil
}
