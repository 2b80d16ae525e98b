// Package admin carries out the commands with which someone looks after a server's
// data: backup, restore, move, teacher add and teacher invite. Each writes its progress to out.
package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"warren/internal/store"
	"warren/internal/store/backup"
	"warren/internal/store/datadir"
	"warren/internal/text/styled"
)

func printFolders(out io.Writer, dir datadir.Dir) {
	fmt.Fprintf(out, "Data      %s\nLevels    %s\n", dir.Path, dir.LevelsDir())
}

// Backup saves a server's data to a zip file. The server may be running.
func Backup(ctx context.Context, out io.Writer, dir datadir.Dir, file string) error {
	printFolders(out, dir)
	if dir.Postgres == "" && !dir.HasSQLite() {
		return cmp.Or(dir.CheckRestoreFinished(),
			fmt.Errorf("%s holds no server's data (name the server's folder with --data, and any PostgreSQL database with --database)", dir.Path))
	}
	// The backup must belong to whoever ran the command, so only the lock file is made
	// as the folder's owner. SQLite gives its -wal and -shm files to the database's owner itself.
	var unlock func()
	err := dir.AsOwner(func() (err error) {
		unlock, err = dir.LockShared()
		return err
	})
	if err != nil {
		return err
	}
	defer unlock()
	skipped, err := backup.Write(ctx, file, dir.BackupPaths())
	if err != nil {
		return dir.ExplainDamage(err)
	}
	for _, name := range skipped {
		fmt.Fprintf(out, "Left out  %s (not an ordinary file of the level folder)\n", styled.Clean(name))
	}
	fmt.Fprintf(out, "Backed up to %s. It holds the host key, so keep it private.\n", file)
	return nil
}

// Restore puts a backup in place of a server's data, and keeps what it replaces.
func Restore(ctx context.Context, out io.Writer, dir datadir.Dir, file string) error {
	printFolders(out, dir)
	archive, err := backup.Open(file)
	if err != nil {
		return err
	}
	defer archive.Close()
	if dir.Postgres != "" {
		if err := store.CheckEmpty(ctx, dir.Postgres); err != nil {
			return fmt.Errorf("nothing was restored: %w", err)
		}
	}
	if err := dir.Create(); err != nil {
		return err
	}
	if err := exclusively(dir, func() error { return restoreArchive(ctx, out, dir, archive) }); err != nil {
		return err
	}
	fmt.Fprintf(out, "Restored from %s.\n", file)
	return nil
}

// restoreArchive marks the data folder while it works, so that if it is killed, no server
// starts on what it leaves.
func restoreArchive(ctx context.Context, out io.Writer, dir datadir.Dir, archive *backup.Archive) error {
	wasWhole := dir.CheckRestoreFinished() == nil
	if err := dir.BeginRestore(); err != nil {
		return err
	}
	replaced, err := archive.Restore(ctx, dir.BackupPaths())
	if err != nil {
		if wasWhole && !errors.Is(err, backup.ErrNotUndone) {
			return errors.Join(err, dir.EndRestore())
		}
		return err
	}
	for _, folder := range replaced {
		fmt.Fprintln(out, "What was replaced is kept in", folder)
	}
	// The rooms that were open belong to the data that was replaced.
	if err := dir.SavedRooms().DeleteAll(); err != nil {
		return errors.Join(err, dir.EndRestore())
	}
	// A backup always holds its database as a SQLite file.
	if dir.Postgres != "" {
		if err = moveToPostgres(ctx, out, dir); err != nil {
			err = fmt.Errorf("the files are restored, but %w. To finish, give an empty database to warren move", err)
		}
	}
	return errors.Join(err, dir.EndRestore())
}

// exclusively calls change as the data folder's owner, while no server or backup is using the folder.
func exclusively(dir datadir.Dir, change func() error) error {
	return dir.AsOwner(func() error {
		unlock, err := dir.LockExclusive()
		if err != nil {
			return err
		}
		defer unlock()
		return change()
	})
}

// Move copies a server's SQLite database into its empty PostgreSQL database.
func Move(ctx context.Context, out io.Writer, dir datadir.Dir) error {
	switch {
	case dir.Postgres == "":
		return errors.New("name an empty PostgreSQL database with --database")
	case !dir.HasSQLite():
		return cmp.Or(dir.CheckRestoreFinished(), fmt.Errorf("%s holds no SQLite database (name the server's folder with --data)", dir.Path))
	}
	return exclusively(dir, func() error {
		if err := dir.CheckRestoreFinished(); err != nil {
			return err
		}
		if err := store.CheckSQLite(ctx, dir.SQLiteFile()); err != nil {
			return dir.ExplainDamage(fmt.Errorf("cannot move the database %s: %w", dir.SQLiteFile(), err))
		}
		return moveToPostgres(ctx, out, dir)
	})
}

// moveToPostgres renames the SQLite file after copying it, so that no server or
// backup mistakes it for the current data.
func moveToPostgres(ctx context.Context, out io.Writer, dir datadir.Dir) error {
	counts, err := store.CopyToPostgres(ctx, dir.SQLiteFile(), dir.Postgres)
	if err != nil {
		return fmt.Errorf("nothing was moved: %w", err)
	}
	for _, count := range counts {
		fmt.Fprintf(out, "%9d  %s\n", count.Rows, count.Table)
	}
	fmt.Fprintf(out, "Moved to %s. Start the server with the same --database.\n", dir.DescribePostgres())
	renamed := dir.SQLiteFile() + time.Now().Format(".moved-2006-01-02-150405")
	if err := os.Rename(dir.SQLiteFile(), renamed); err != nil {
		return err
	}
	fmt.Fprintln(out, "The SQLite database is kept as", renamed)
	return nil
}
