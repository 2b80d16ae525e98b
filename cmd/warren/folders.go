package main

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/gofrs/flock"

	"warren/sshserver"
)

// folders are the flags that say where a server keeps things.
type folders struct {
	Data   string `default:"${data}" env:"WARREN_DATA" type:"path" placeholder:"DIR" help:"The server's own folder (${default})."`
	Levels string `env:"WARREN_LEVELS" type:"path" placeholder:"DIR" help:"The shared directory of levels (levels, in the data folder). If it is missing, serve makes it and fills it with the shipped levels."`
}

func defaultDataFolder() string { return filepath.Join(xdg.DataHome, "warren") }

func (f folders) levels() string   { return cmp.Or(f.Levels, filepath.Join(f.Data, "levels")) }
func (f folders) database() string { return filepath.Join(f.Data, "warren.db") }
func (f folders) teachers() string { return filepath.Join(f.Data, "teachers") }
func (f folders) classes() string  { return filepath.Join(f.Data, "classes") }
func (f folders) hostKey() string  { return filepath.Join(f.Data, "host_ed25519") }

// hostSecret makes the host key if need be. Nodes that start together take turns, so that only one does.
func (f folders) hostSecret() ([]byte, error) {
	turn := flock.New(filepath.Join(f.Data, "starting"))
	if err := turn.Lock(); err != nil {
		return nil, fmt.Errorf("cannot lock the data folder: %w", err)
	}
	defer turn.Close()
	return sshserver.HostSecret(f.hostKey())
}

// hold keeps a restore out of the data folder, which must exist, until release
// is called or the process ends. Any number may hold it at once.
func (f folders) hold() (release func(), err error) {
	return f.lock((*flock.Flock).TryRLock, "a restore is under way in %s: wait for it to finish")
}

// holdAlone is hold for a restore, which shares the folder with nobody.
func (f folders) holdAlone() (release func(), err error) {
	return f.lock((*flock.Flock).TryLock, "a server is running on %s, or a backup or restore is: stop it first")
}

func (f folders) lock(try func(*flock.Flock) (bool, error), refusal string) (release func(), err error) {
	lock := flock.New(filepath.Join(f.Data, "lock"))
	locked, err := try(lock)
	if err != nil {
		return nil, fmt.Errorf("cannot lock the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf(refusal, f.Data)
	}
	return func() { _ = lock.Close() }, nil
}
