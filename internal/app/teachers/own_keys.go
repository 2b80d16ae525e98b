package teachers

import (
	"context"
	"slices"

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
func (s *Service) AddKey(ctx context.Context, actor access.Actor, text string) error {
	if err := actor.MayTeach(); err != nil {
		return err
	}
	keys, err := parsePublicKeys("Your text", []byte(text))
	switch {
	case err != nil:
		return safe.Error(err.Error() + ".")
	case len(keys) > 1:
		return safe.Error("Please add one key at a time.")
	case len(keys[0].entry()) > maxKeyBytes:
		return safe.Errorf("That key is too long. With its comment, it may have %d bytes.", maxKeyBytes)
	}
	return s.editOwnKeys(ctx, actor, func(file *draft, own Summary) error {
		switch holder, listed := file.staff().withKey(keys[0].Fingerprint()); {
		case listed && holder.ID == own.ID:
			return safe.Error("You have that key already.")
		case listed:
			return safe.Error("That key belongs to another teacher.")
		case len(own.Keys) >= maxOwnKeys:
			return safe.Errorf("You can add up to %d keys. Remove one first.", maxOwnKeys)
		}
		file.appendLine(keys[0].heldBy(own.Teacher))
		return nil
	})
}

// RemoveKey deletes a key of the teacher who is asking. A session that used it loses its rights at once.
func (s *Service) RemoveKey(ctx context.Context, actor access.Actor, fingerprint string) error {
	if err := actor.MayTeach(); err != nil {
		return err
	}
	isThatKey := func(key Key) bool { return key.Fingerprint() == fingerprint }
	return s.editOwnKeys(ctx, actor, func(file *draft, own Summary) error {
		isStored := slices.ContainsFunc(file.stored, func(t store.Teacher) bool { return t.ID == own.ID })
		switch {
		case !slices.ContainsFunc(own.Keys, isThatKey):
			return safe.Error("You have no such key.")
		case len(own.Keys) == 1 && !isStored:
			return safe.Error("You are a teacher because that key is in the teachers file. Add another key before you remove it.")
		}
		file.rewriteLines(own.Teacher) // the line that goes may be the only one that limits them
		file.deleteLines(isThatKey)
		return nil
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
