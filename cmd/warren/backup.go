package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"warren/internal/backup"
	"warren/internal/line"
)

type backupCommand struct {
	Path    string  `arg:"" type:"path" help:"The zip file to write."`
	Folders folders `embed:""`
}

func (c *backupCommand) Run(command *kong.Context) error {
	if err := c.Folders.followService(command); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	c.Folders.announce()
	if _, err := os.Stat(c.Folders.database()); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s holds no server's data (name the server's folder with --data)", c.Folders.Data)
	}
	// The backup is the caller's file, so only the lock is made as the owner.
	// SQLite itself gives its -wal and -shm files to the database's owner.
	var release func()
	err := c.Folders.asOwner(func() (err error) {
		release, err = c.Folders.hold()
		return err
	})
	if err != nil {
		return err
	}
	defer release()
	skipped, err := backup.Write(ctx, c.Path, c.Folders.backupPaths())
	if err != nil {
		return err
	}
	for _, name := range skipped {
		fmt.Printf("Left out  %s (not an ordinary file of the level folder)\n", line.Clean(name))
	}
	fmt.Printf("Backed up to %s. It holds the host key, so keep it private.\n", c.Path)
	return nil
}

type restoreCommand struct {
	Path    string  `arg:"" type:"path" help:"A file that warren backup wrote."`
	Folders folders `embed:""`
}

func (c *restoreCommand) Run(command *kong.Context) error {
	if err := c.Folders.followService(command); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	c.Folders.announce()
	archive, err := backup.Open(c.Path)
	if err != nil {
		return err
	}
	defer archive.Close()
	if err := os.MkdirAll(c.Folders.Data, 0o700); err != nil {
		return fmt.Errorf("cannot use the data folder: %w", err)
	}
	return c.Folders.asOwner(func() error { return c.restore(ctx, archive) })
}

func (c *restoreCommand) restore(ctx context.Context, archive *backup.Archive) error {
	release, err := c.Folders.holdAlone()
	if err != nil {
		return err
	}
	defer release()
	aside, err := archive.Restore(ctx, c.Folders.backupPaths())
	if err != nil {
		return err
	}
	for _, folder := range aside {
		fmt.Println("What was replaced is kept in", folder)
	}
	fmt.Printf("Restored from %s.\n", c.Path)
	return nil
}

func (f folders) announce() { fmt.Printf("Data      %s\nLevels    %s\n", f.Data, f.levels()) }

func (f folders) backupPaths() backup.Paths {
	return backup.Paths{
		Data: f.Data, Levels: f.levels(),
		Database: f.database(), HostKey: f.hostKey(), Teachers: f.teachers(), Classes: f.classes(),
	}
}
