package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"warren/internal/store"
)

type moveCommand struct {
	Database databaseURL `env:"WARREN_DATABASE" placeholder:"URL" help:"An empty PostgreSQL database."`
	Data     string      `default:"${data}" env:"WARREN_DATA" type:"path" placeholder:"DIR" help:"The server's own folder (${default})."`
}

func (c *moveCommand) Run(command *kong.Context) error {
	s := storage{folders{Data: c.Data}, c.Database}
	switch err := s.followService(command); {
	case err != nil:
		return err
	case s.Database == "":
		return errors.New("name an empty PostgreSQL database with --database")
	case !s.hasSQLite():
		return fmt.Errorf("%s holds no SQLite database (name the server's folder with --data)", s.Data)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return s.asOwner(func() error {
		release, err := s.holdAlone()
		if err != nil {
			return err
		}
		defer release()
		return s.move(ctx)
	})
}

// move renames the SQLite file afterwards, so that no server or backup takes it for current.
func (s storage) move(ctx context.Context) error {
	counts, err := store.CopyToPostgres(ctx, s.database(), string(s.Database))
	if err != nil {
		return fmt.Errorf("nothing was moved: %w", err)
	}
	for _, count := range counts {
		fmt.Printf("%9d  %s\n", count.Rows, count.Table)
	}
	fmt.Printf("Moved to %s. Start the server with the same --database.\n", s.Database.place())
	kept := s.database() + time.Now().Format(".moved-2006-01-02-150405")
	if err := os.Rename(s.database(), kept); err != nil {
		return err
	}
	fmt.Println("The SQLite database is kept as", kept)
	return nil
}
