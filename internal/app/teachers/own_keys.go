package teachers

import (
	"context"
	"slices"
	"strings"

	"warren/internal/app/access"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// These limits keep one teacher from filling the teachers file.
const (
	maxOwnKeys  = 5
	maxKeyBytes = 2048 // an RSA key of 8,192 bits takes about 1,400
)

// AddKey lets the teacher who is asking log in by SSH with a public key, given the text of its .pub file.
func (s *Service) AddKey(ctx context.Context, actor access.Actor, text string) (Key, error) {
	if err := actor.MayTeach(); err != nil {
		return Key{}, err
	}
	key, err := parseOwnKey(text)
	if err != nil {
		return Key{}, err
	}
	return key, s.editOwnKeys(ctx, actor, func(file *draft, own Summary) error {
		switch holder, listed := file.staff().withKey(key.Fingerprint()); {
		case listed && holder.ID == own.ID:
			return safe.Error("You have that key already.")
		case listed:
			return safe.Error("That key belongs to another teacher.")
		case len(own.Keys) >= maxOwnKeys:
			return safe.Errorf("You can add up to %d keys. Remove one first.", maxOwnKeys)
		}
		file.appendLine(key.heldBy(own.Teacher))
		return nil
	})
}

func parseOwnKey(text string) (Key, error) {
	data := []byte(strings.TrimPrefix(text, "\ufeff"))
	keys, err := parsePublicKeys("", data)
	switch {
	case isPrivateKey(data):
		return Key{}, safe.Error("That is a private key, which should stay with you. Give the public one, from the file whose name ends in .pub.")
	case err != nil:
		return Key{}, safe.Error("That is not a plain OpenSSH public key, which is one line such as ssh-ed25519 AAAA... name.")
	case len(keys) > 1:
		return Key{}, safe.Error("Please add one key at a time.")
	case len(keys[0].entry()) > maxKeyBytes:
		return Key{}, safe.Errorf("That key is too long. With its comment, it may have %d bytes.", maxKeyBytes)
	}
	return keys[0], nil
}

// CheckRemoveKey returns the key that [Service.RemoveKey] would remove, or the error that it would give.
func (s *Service) CheckRemoveKey(ctx context.Context, actor access.Actor, fingerprint string) (Key, error) {
	own, err := s.OwnSummary(ctx, actor)
	if err != nil {
		return Key{}, err
	}
	at := slices.IndexFunc(own.Keys, func(key Key) bool { return key.fingerprint == fingerprint })
	isStored := slices.ContainsFunc(s.list.lastStored(), func(t store.Teacher) bool { return t.ID == own.ID })
	switch {
	case at < 0:
		return Key{}, safe.Error("You have no such key.")
	case len(own.Keys) == 1 && !isStored:
		return Key{}, safe.Error("You are a teacher because that key is in the teachers file. Add another key before you remove it.")
	}
	return own.Keys[at], nil
}

// RemoveKey deletes a key of the teacher who is asking. A session that used it loses its rights at once.
func (s *Service) RemoveKey(ctx context.Context, actor access.Actor, fingerprint string) error {
	if err := actor.MayTeach(); err != nil {
		return err
	}
	return s.editOwnKeys(ctx, actor, func(file *draft, own Summary) error {
		if _, err := s.CheckRemoveKey(ctx, actor, fingerprint); err != nil {
			return err
		}
		// The line that goes may be all that names or limits them, so their other lines and the database must do so.
		file.rewriteLines(own.Teacher)
		file.deleteLines(func(key Key) bool { return key.fingerprint == fingerprint })
		return s.store.SetTeacherRole(ctx, own.ID, own.OwnClassesOnly)
	})
}

func (s *Service) editOwnKeys(ctx context.Context, actor access.Actor, change func(*draft, Summary) error) error {
	return s.list.locked(func() error {
		own, err := s.OwnSummary(ctx, actor)
		if err != nil {
			return err
		}
		return s.list.edit(func(file *draft) error { return change(file, own) })
	})
}
