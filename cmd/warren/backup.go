package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"warren/internal/store"
	"warren/internal/store/backup"
	"warren/internal/text/styled"
)

type backupCommand struct {
	Path    string  `arg:"" type:"path" help:"The zip file to write."`
	Folders storage `embed:""`
}

func (c *backupCommand) Run(command *kong.Context) error {
	if err := c.Folders.followService(command); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	c.Folders.announce()
	if c.Folders.Database == "" && !c.Folders.hasSQLite() {
		return fmt.Errorf("%s holds no server's data (name the server's folder with --data, and any PostgreSQL database with --database)", c.Folders.Data)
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
		fmt.Printf("Left out  %s (not an ordinary file of the level folder)\n", styled.Clean(name))
	}
	fmt.Printf("Backed up to %s. It holds the host key, so keep it private.\n", c.Path)
	return nil
}

type restoreCommand struct {
	Path    string  `arg:"" type:"path" help:"A file that warren backup wrote."`
	Folders storage `embed:""`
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
	if c.Folders.Database != "" {
		if err := store.CheckEmpty(ctx, string(c.Folders.Database)); err != nil {
			return fmt.Errorf("nothing was restored: %w", err)
		}
	}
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
	if c.Folders.Database != "" {
		if err := c.Folders.move(ctx); err != nil {
			return fmt.Errorf("the files are restored, but %w. To finish, give an empty database to warren move", err)
		}
	}
	fmt.Printf("Restored from %s.\n", c.Path)
	return nil
}

func (f folders) announce() { fmt.Printf("Data      %s\nLevels    %s\n", f.Data, f.levels()) }

func (s storage) backupPaths() backup.Paths {
	return backup.Paths{
		Data: s.Data, Levels: s.levels(), Postgres: string(s.Database),
		Database: s.database(), HostKey: s.hostKey(), Teachers: s.teachers(), Classes: s.classes(),
	}
}
