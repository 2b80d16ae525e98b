package store

import (
	"context"
	"database/sql"
	"time"
)

// An Invitation lets whoever has its token set up a teacher's log-in.
type Invitation struct {
	TokenHash string
	// Teacher has no ID if they are not a teacher yet, and no name either if they will be the first.
	Teacher Teacher
	// InviterID is empty if the invitation was made on the server's machine.
	InviterID string
	Expires   time.Time
}

// AddInvitation stores an invitation. It deletes those that have expired, and those whose hashes are in replaced.
func (s *Store) AddInvitation(ctx context.Context, i Invitation, replaced []string) error {
	return s.write(ctx, func(tx *transaction) error {
		if _, err := tx.exec(`DELETE FROM teacher_invitations WHERE expires <= $1`, time.Now().UnixMilli()); err != nil {
			return err
		}
		for _, hash := range replaced {
			if _, err := tx.exec(deleteInvitation, hash); err != nil {
				return err
			}
		}
		_, err := tx.exec(`INSERT INTO teacher_invitations (token_hash, teacher_id, name, own_classes_only, inviter_id, expires) VALUES ($1, $2, $3, $4, $5, $6)`,
			i.TokenHash, i.Teacher.ID, i.Teacher.Name, i.Teacher.OwnClassesOnly, i.InviterID, i.Expires.UnixMilli())
		return err
	})
}

// Invitations returns those that have not expired, oldest first.
func (s *Store) Invitations(ctx context.Context) ([]Invitation, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT token_hash, teacher_id, name, own_classes_only, inviter_id, expires FROM teacher_invitations
		WHERE expires > $1 ORDER BY expires, name`, time.Now().UnixMilli())
	return scanAll(rows, err, func(rows *sql.Rows, i *Invitation) error {
		var expires int64
		err := rows.Scan(&i.TokenHash, &i.Teacher.ID, &i.Teacher.Name, &i.Teacher.OwnClassesOnly, &i.InviterID, &expires)
		i.Expires = time.UnixMilli(expires)
		return err
	})
}

const deleteInvitation = `DELETE FROM teacher_invitations WHERE token_hash = $1`

// DeleteInvitation deletes an invitation. It returns [ErrNotFound] if there is none with that token.
func (s *Store) DeleteInvitation(ctx context.Context, tokenHash string) error {
	return s.writeOne(ctx, deleteInvitation, tokenHash)
}

// SpendInvitation deletes an invitation, stores its teacher if they have no ID yet, and does what
// [Store.SetTeacherPass] does. It returns [ErrNotFound] if the invitation is spent already.
func (s *Store) SpendInvitation(ctx context.Context, i Invitation, login TeacherLogin) error {
	return s.write(ctx, func(tx *transaction) error {
		switch deleted, err := tx.exec(deleteInvitation, i.TokenHash); {
		case err != nil:
			return err
		case deleted == 0:
			return ErrNotFound
		}
		// There is a teacher now, so nobody else can be the first.
		if _, err := tx.exec(`DELETE FROM teacher_invitations WHERE name = ''`); err != nil {
			return err
		}
		if i.Teacher.ID == "" {
			_, err := tx.exec(`INSERT INTO teachers (id, name, own_classes_only, joined) VALUES ($1, $2, $3, $4)`,
				login.TeacherID, i.Teacher.Name, i.Teacher.OwnClassesOnly, time.Now().UnixMilli())
			if err != nil {
				return err
			}
		}
		return tx.setTeacherPass(login)
	})
}
