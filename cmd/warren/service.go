package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"
)

// Where a package puts things. deploy/goreleaser.yaml and the unit must agree.
const (
	packagedProgram  = "/usr/bin/warren"
	packagedUnit     = "/usr/lib/systemd/system/warren.service"
	packagedSettings = "/etc/warren/warren.env"
	packagedData     = "/var/lib/warren"
)

// followService points the storage at the service's, if this program is a
// package's. Only a flag overrides that; the caller's environment does not.
func (s *storage) followService(command *kong.Context) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	root, packaged := strings.CutSuffix(program, packagedProgram)
	if _, err := os.Stat(root + packagedUnit); !packaged || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	service, err := serviceStorage(root)
	if err != nil {
		return adviseSudo(err)
	}
	if flagGiven(command, "data") && s.Data != service.Data {
		return nil
	}
	if s.Data = service.Data; !flagGiven(command, "levels") {
		s.Levels = service.Levels
	}
	if !flagGiven(command, "database") {
		s.Database = service.Database
	}
	// The folder's owner is how the service user is known, so it is not made here.
	_, err = os.ReadDir(s.Data)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the service's data folder %s is missing: start the service once, or make the folder and give it to the user warren", s.Data)
	}
	return adviseSudo(err)
}

func adviseSudo(err error) error {
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w (it belongs to the service: run this command with sudo)", err)
	}
	return err
}

func flagGiven(command *kong.Context, name string) bool {
	for _, step := range command.Path {
		if step.Flag != nil && step.Flag.Name == name {
			return true
		}
	}
	return false
}

// serviceStorage reads the environment file of a package unpacked at root. It
// refuses the spellings that systemd might read another way.
func serviceStorage(root string) (storage, error) {
	service := storage{folders: folders{Data: root + packagedData}}
	path := root + packagedSettings
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return storage{}, err
	}
	settings := map[string]*string{"WARREN_DATA": &service.Data, "WARREN_LEVELS": &service.Levels}
	for i, row := range strings.Split(string(text), "\n") {
		name, value, _ := strings.Cut(row, "=")
		name, value = strings.TrimSpace(name), unquoteSetting(strings.TrimSpace(value))
		folder, wanted := settings[name]
		switch {
		case name == "WARREN_DATABASE":
			service.Database = databaseURL(value)
		case !wanted:
		case value == "" && folder == &service.Levels:
			*folder = ""
		case !strings.HasPrefix(value, "/") || strings.ContainsAny(value, `\"`):
			return storage{}, fmt.Errorf("%s:%d: %s must be a full path, with no backslash or quotation mark in it", path, i+1, name)
		default:
			*folder = filepath.Clean(value)
		}
	}
	return service, nil
}

func unquoteSetting(value string) string {
	if last := len(value) - 1; last > 0 && value[0] == value[last] && strings.ContainsAny(value[:1], `"'`) {
		return value[1:last]
	}
	return value
}
