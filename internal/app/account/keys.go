package account

import (
	"context"
	"errors"

	"golang.org/x/crypto/ssh"

	"warren/internal/app/access"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// maxKeys is the most SSH keys that one player may have.
const maxKeys = 20

// Keys returns the fingerprints of the actor's SSH keys.
func (s *Service) Keys(ctx context.Context, actor access.Actor) ([]string, error) {
	if err := actor.MayEditAccount(); err != nil {
		return nil, err
	}
	return s.store.Keys(ctx, actor.ID)
}

// AddKey lets an SSH key log in as the actor, and returns the key's fingerprint.
// The key is publicKey, which is the line in a .pub file. If publicKey is empty,
// it is the key that the actor connected with, whose fingerprint is current.
func (s *Service) AddKey(ctx context.Context, actor access.Actor, publicKey, current string) (fingerprint string, err error) {
	keys, err := s.Keys(ctx, actor)
	if err != nil {
		return "", err
	}
	if len(keys) >= maxKeys {
		return "", safe.Errorf("A player may have %d keys. Remove one first.", maxKeys)
	}
	fingerprint = current
	if publicKey != "" {
		key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(publicKey))
		if err != nil {
			return "", safe.Error("That is not a public key. Paste the one line of a file such as id_ed25519.pub.")
		}
		if certificate, ok := key.(*ssh.Certificate); ok {
			key = certificate.Key
		}
		fingerprint = ssh.FingerprintSHA256(key)
	}
	if fingerprint == "" {
		return "", safe.Errorf("This connection came with no key. Connect as %s@, or paste a public key after key add.", actor.Name)
	}
	return fingerprint, explainStale(s.store.AddKey(ctx, storedPlayer(actor), fingerprint))
}

// RemoveKey stops an SSH key from logging in as the actor.
func (s *Service) RemoveKey(ctx context.Context, actor access.Actor, fingerprint string) error {
	if err := actor.MayEditAccount(); err != nil {
		return err
	}
	err := s.store.RemoveKey(ctx, actor.ID, fingerprint)
	if errors.Is(err, store.ErrNotFound) {
		return safe.Error("You have no such key. Type key to list yours.")
	}
	return err
}
