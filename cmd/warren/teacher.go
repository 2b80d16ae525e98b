package main

import (
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"warren/internal/teachers"
)

type teacherCommand struct {
	Add addTeacherCommand `cmd:"" help:"Make a public key a teacher's. The server may be running."`
}

type addTeacherCommand struct {
	KeyFile string  `arg:"" name:"keyfile" type:"path" help:"A public key, such as ~/.ssh/id_ed25519.pub."`
	Folders folders `embed:""`
}

func (c *addTeacherCommand) Run(command *kong.Context) error {
	if err := c.Folders.followService(command); err != nil {
		return err
	}
	keys, err := teachers.ReadKeys(c.KeyFile)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(c.Folders.Data, 0o700); err != nil {
		return fmt.Errorf("cannot use the data folder: %w", err)
	}
	fmt.Printf("Data      %s\n", c.Folders.Data)
	return c.Folders.asOwner(func() error { return c.add(keys) })
}

func (c *addTeacherCommand) add(keys []teachers.Key) error {
	for _, key := range keys {
		added, err := teachers.Add(c.Folders.teachers(), key)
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
