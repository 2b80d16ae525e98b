package teachers

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"warren/internal/app/access"
	"warren/internal/store"
	"warren/internal/text/safe"
)

const (
	invitationLife = 24 * time.Hour
	// maxInvitations is how many may be waiting at once.
	maxInvitations = 200
	// maxFirstInvitations is as many as the nodes that a server may have.
	maxFirstInvitations = 16
	// maxNameLength is the most characters in the name of a teacher who is invited.
	maxNameLength = 60
)

// ErrNoInvitation is returned for an invitation that does not work, or no longer does.
const ErrNoInvitation = safe.Error("This invitation has been used, has expired or was withdrawn.")

// An Invitation lets one person set up a teacher's log-in, once.
type Invitation struct {
	// Teacher has no ID if they are not a teacher yet, and no name either if they will be the first.
	Teacher Teacher
	// Token is set only when the invitation is made, because only its hash is stored.
	Token   string
	Expires time.Time
}

// Link returns the invitation's link, given the address of the server's web pages.
func (i Invitation) Link(address string) string {
	return strings.TrimSuffix(address, "/") + "/teacher/invite/" + i.Token
}

func invitationOf(row store.Invitation) Invitation {
	return Invitation{Teacher: Teacher(row.Teacher), Expires: row.Expires}
}

// parseName checks the name of a new teacher, and returns it in the form that is stored.
func parseName(typed string) (string, error) {
	name := cleanName(typed)
	switch {
	case name == "":
		return "", safe.Error("A teacher needs a name.")
	case utf8.RuneCountInString(name) > maxNameLength:
		return "", safe.Errorf("That name is too long. It may have %d characters.", maxNameLength)
	}
	return name, nil
}

// InviteFirst makes an invitation for an administrator, which works while there is no teacher.
// It is for whoever starts the server.
func (l *List) InviteFirst(ctx context.Context) (Invitation, error) {
	return l.invite(ctx, Teacher{}, "")
}

// Invite makes an invitation for the teacher who has a name, or else for a new one. It is for
// whoever has the server's data folder, and it never changes a teacher's rights.
func (l *List) Invite(ctx context.Context, typedName string, administrator bool) (Invitation, error) {
	listed, err := l.current(ctx)
	if err != nil {
		return Invitation{}, err
	}
	teacher, found := listed.named(typedName)
	switch {
	case !found:
		return l.inviteNew(ctx, typedName, administrator, "")
	case administrator && teacher.OwnClassesOnly:
		return Invitation{}, safe.Errorf("%s is a teacher already, and an invitation cannot make them an administrator. The Teachers page can.", teacher.Name)
	}
	return l.invite(ctx, teacher, "")
}

func (l *List) inviteNew(ctx context.Context, typedName string, administrator bool, inviterID string) (Invitation, error) {
	name, err := parseName(typedName)
	if err != nil {
		return Invitation{}, err
	}
	return l.invite(ctx, Teacher{Name: name, OwnClassesOnly: !administrator}, inviterID)
}

// invite stores an invitation, in place of any other for the same person.
func (l *List) invite(ctx context.Context, teacher Teacher, inviterID string) (Invitation, error) {
	waiting, err := l.store.Invitations(ctx)
	if err != nil {
		return Invitation{}, err
	}
	var replaced []string
	for _, row := range waiting {
		if strings.EqualFold(row.Teacher.Name, teacher.Name) || (teacher.ID != "" && row.Teacher.ID == teacher.ID) {
			replaced = append(replaced, row.TokenHash)
		}
	}
	if teacher.Name == "" { // each node prints its own, so the latest few must all work
		replaced = replaced[:max(len(replaced)+1-maxFirstInvitations, 0)]
	}
	if len(waiting)-len(replaced) >= maxInvitations {
		return Invitation{}, safe.Errorf("%d invitations are waiting, which is the limit. Withdraw one first.", maxInvitations)
	}
	invitation := Invitation{Teacher: teacher, Token: rand.Text(), Expires: time.Now().Add(invitationLife)}
	row := store.Invitation{TokenHash: hashToken(invitation.Token), Teacher: store.Teacher(teacher), InviterID: inviterID, Expires: invitation.Expires}
	if err := l.store.AddInvitation(ctx, row, replaced); err != nil {
		return Invitation{}, err
	}
	return invitation, nil
}

// Invite makes an invitation for a new teacher, for an administrator. It refuses a teacher's name,
// so that nobody hands over a colleague's classes by mistake.
func (s *Service) Invite(ctx context.Context, actor access.Actor, name string, administrator bool) (Invitation, error) {
	if err := actor.MayAdminister(); err != nil {
		return Invitation{}, err
	}
	listed, err := s.list.current(ctx)
	if err != nil {
		return Invitation{}, err
	}
	if namesake, taken := listed.named(name); taken {
		return Invitation{}, safe.Errorf("There is a teacher called %s already. Choose another name.", namesake.Name)
	}
	return s.list.inviteNew(ctx, name, administrator, idOf(actor))
}

// InviteAgain makes an invitation that gives a teacher a new pass, for an administrator. It is for one
// who has lost their pass, or has only a key. Any old pass works until the invitation is accepted.
func (s *Service) InviteAgain(ctx context.Context, actor access.Actor, name string) (Invitation, error) {
	teacher, _, err := s.findForAdministrator(ctx, actor, name)
	if err != nil {
		return Invitation{}, err
	}
	return s.list.invite(ctx, teacher, idOf(actor))
}

// working returns the invitations that can be accepted, with each teacher as they are now.
func (s *Service) working(ctx context.Context) (rows []store.Invitation, err error) {
	listed, err := s.list.current(ctx)
	if err != nil {
		return nil, err
	}
	waiting, err := s.store.Invitations(ctx)
	if err != nil {
		return nil, err
	}
	for _, row := range waiting {
		teacher, works := Teacher(row.Teacher), true
		switch {
		case teacher.ID != "":
			teacher, works = listed.withID(teacher.ID)
		case teacher.Name == "":
			works = len(listed.teachers) == 0 && s.list.file.isEmpty()
		default: // someone may have taken the name since
			teacher.Name = listed.freeName(teacher.Name)
		}
		inviter, isListed := listed.withID(row.InviterID)
		if works && (row.InviterID == "" || (isListed && !inviter.OwnClassesOnly)) {
			row.Teacher = store.Teacher(teacher)
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func (s *Service) findInvitation(ctx context.Context, matches func(store.Invitation) bool) (store.Invitation, error) {
	rows, err := s.working(ctx)
	if err != nil {
		return store.Invitation{}, err
	}
	at := slices.IndexFunc(rows, matches)
	if at < 0 {
		return store.Invitation{}, ErrNoInvitation
	}
	return rows[at], nil
}

func hasToken(token string) func(store.Invitation) bool {
	hash := hashToken(token)
	return func(row store.Invitation) bool { return row.TokenHash == hash }
}

// Invitations lists those that are waiting, for an administrator.
func (s *Service) Invitations(ctx context.Context, actor access.Actor) (invitations []Invitation, err error) {
	if err := actor.MayAdminister(); err != nil {
		return nil, err
	}
	rows, err := s.working(ctx)
	for _, row := range rows {
		invitations = append(invitations, invitationOf(row))
	}
	return invitations, err
}

// Withdraw deletes the invitation for a name, for an administrator.
func (s *Service) Withdraw(ctx context.Context, actor access.Actor, name string) error {
	if err := actor.MayAdminister(); err != nil {
		return err
	}
	row, err := s.findInvitation(ctx, func(row store.Invitation) bool { return row.Teacher.Name == name })
	if err != nil {
		return err
	}
	return explainSpent(s.store.DeleteInvitation(ctx, row.TokenHash))
}

// CheckInvitation returns the invitation that has a token, without spending it.
func (s *Service) CheckInvitation(ctx context.Context, token string) (Invitation, error) {
	row, err := s.findInvitation(ctx, hasToken(token))
	return invitationOf(row), err
}

// Accept spends an invitation, gives its teacher a new pass, and logs them in. Only the first
// teacher chooses a name. For any other, typedName is ignored.
func (s *Service) Accept(ctx context.Context, token, typedName string) (login Login, err error) {
	if _, err := s.CheckInvitation(ctx, token); err != nil { // a stranger must not hold the lock
		return Login{}, err
	}
	err = s.list.locked(func() error {
		invitation, err := s.findInvitation(ctx, hasToken(token))
		if err == nil && invitation.Teacher.Name == "" {
			invitation.Teacher.Name, err = parseName(typedName)
		}
		if err != nil {
			return err
		}
		teacher := Teacher(invitation.Teacher)
		if teacher.ID == "" {
			teacher.ID = rand.Text()
		}
		var row store.TeacherLogin
		login, row = s.newLoginAndPass(teacher)
		return explainSpent(s.store.SpendInvitation(ctx, invitation, row))
	})
	if err != nil {
		return Login{}, err
	}
	return login, nil
}

func explainSpent(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return ErrNoInvitation
	}
	return err
}
