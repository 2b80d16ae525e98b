package admin

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"warren/internal/store/datadir"
)

// These are where the .deb and .rpm packages put things. They must agree with
// deploy/goreleaser.yaml and deploy/warren.service.
const (
	packagedProgram  = "/usr/bin/warren"
	packagedUnit     = "/usr/lib/systemd/system/warren.service"
	PackagedSettings = "/etc/warren/warren.env"
	PackagedData     = "/var/lib/warren"
)

// Given says which parts of a [datadir.Dir] were given as flags, and not by default
// or by the environment.
type Given struct{ Path, Levels, Postgres bool }

// FollowService returns the data that a command should act on. If this program was
// installed from a package, that is the data of the package's systemd service, whatever
// the caller's environment says. Only flags override it. Otherwise it is dir.
func FollowService(dir datadir.Dir, given Given) (datadir.Dir, error) {
	program, err := os.Executable()
	if err != nil {
		return dir, err
	}
	root, packaged := strings.CutSuffix(program, packagedProgram)
	if _, err := os.Stat(root + packagedUnit); !packaged || errors.Is(err, fs.ErrNotExist) {
		return dir, nil
	}
	service, err := readServiceSettings(root)
	if err != nil {
		return dir, adviseSudo(err)
	}
	if given.Path && dir.Path != service.Path {
		return dir, nil
	}
	if given.Levels {
		service.Levels = dir.Levels
	}
	if given.Postgres {
		service.Postgres = dir.Postgres
	}
	// Do not create a missing folder. Its owner is how commands know the service's user.
	_, err = os.ReadDir(service.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return dir, fmt.Errorf("the service's data folder %s is missing: start the service once, or make the folder and give it to the user warren", service.Path)
	}
	return service, adviseSudo(err)
}

func adviseSudo(err error) error {
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w (it belongs to the service: run this command with sudo)", err)
	}
	return err
}

// readServiceSettings reads the environment file of a package that is unpacked at root.
// It refuses any path that systemd might read differently.
func readServiceSettings(root string) (datadir.Dir, error) {
	service := datadir.Dir{Path: root + PackagedData}
	path := root + PackagedSettings
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return datadir.Dir{}, err
	}
	settings := map[string]*string{"WARREN_DATA": &service.Path, "WARREN_LEVELS": &service.Levels}
	for i, row := range strings.Split(string(text), "\n") {
		name, value, _ := strings.Cut(row, "=")
		name, value = strings.TrimSpace(name), unquoteSetting(strings.TrimSpace(value))
		folder, wanted := settings[name]
		switch {
		case name == "WARREN_DATABASE":
			service.Postgres = value
		case !wanted:
		case value == "" && folder == &service.Levels:
			*folder = ""
		case !strings.HasPrefix(value, "/") || strings.ContainsAny(value, `\"`):
			return datadir.Dir{}, fmt.Errorf("%s:%d: %s must be a full path, with no backslash or quotation mark in it", path, i+1, name)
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
