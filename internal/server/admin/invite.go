package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"warren/internal/app/teachers"
	"warren/internal/store/datadir"
)

// InviteTeacher prints a link with which a teacher, new or not, gets a pass. The server may be running.
func InviteTeacher(ctx context.Context, out io.Writer, dir datadir.Dir, name string, administrator bool) error {
	if err := dir.Create(); err != nil {
		return err
	}
	fmt.Fprintf(out, "Data      %s\n", dir.Path)
	return dir.AsOwner(func() (err error) {
		unlock, err := dir.LockShared()
		if err != nil {
			return err
		}
		defer unlock()
		if dir.Postgres == "" && !dir.HasSQLite() && dir.HasHostKey() {
			return fmt.Errorf("%s holds no SQLite database: start the server first, or name its PostgreSQL database with --database", dir.Path)
		}
		db, err := dir.OpenStore(ctx, nil, slog.Default())
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, db.Close()) }()
		list := teachers.NewList(ctx, teachers.Open(dir.TeachersFile(), slog.Default()), db)
		invitation, err := list.Invite(ctx, name, administrator)
		if err == nil {
			printInvitation(out, invitation, dir.Address())
		}
		return err
	})
}

// defaultAddress is that of the web pages of a server that is started with no flags.
const defaultAddress = "http://localhost:2280"

func printInvitation(out io.Writer, invitation teachers.Invitation, address string) {
	switch teacher := invitation.Teacher; {
	case teacher.ID != "":
		fmt.Fprintf(out, "%s is a teacher already. This link gives them a new pass.\n", teacher.Name)
	case teacher.OwnClassesOnly:
		fmt.Fprintf(out, "This link makes %s a teacher, who reaches only their own and shared classes.\n", teacher.Name)
	default:
		fmt.Fprintf(out, "This link makes %s an administrator.\n", teacher.Name)
	}
	fmt.Fprintf(out, "It works once, within a day:\n\n    %s\n", invitation.Link(cmp.Or(address, defaultAddress)))
	if address == "" {
		fmt.Fprintf(out, "\nNo server has served web pages from this folder yet. If yours will not be at %s, change the start of the link.\n", defaultAddress)
	}
}
