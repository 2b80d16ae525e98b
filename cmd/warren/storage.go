package main

import (
	"errors"
	"net/url"
	"path/filepath"
	"slices"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"

	"warren/internal/server/admin"
	"warren/internal/store/datadir"
)

// folders are the flags that say where a server keeps things.
type folders struct {
	Data   string `default:"${data}" env:"WARREN_DATA" type:"path" placeholder:"DIR" help:"The server's own folder (${default})."`
	Levels string `env:"WARREN_LEVELS" type:"path" placeholder:"DIR" help:"The shared directory of levels (levels, in the data folder). If it is missing, serve makes it and fills it with the shipped levels."`
}

func defaultDataFolder() string { return filepath.Join(xdg.DataHome, "warren") }

// storage is the folders, and the flag for the database.
type storage struct {
	folders
	Database databaseURL `env:"WARREN_DATABASE" placeholder:"URL" help:"A PostgreSQL database, as postgres://USER:PASSWORD@HOST/NAME (SQLite, in the data folder)."`
}

func (s storage) dir() datadir.Dir {
	return datadir.Dir{Path: s.Data, Levels: s.Levels, Postgres: string(s.Database)}
}

// serviceDir is like dir, but if Warren was installed from a package, it defaults to
// the data of the package's service.
func (s storage) serviceDir(command *kong.Context) (datadir.Dir, error) {
	given := func(name string) bool {
		return slices.ContainsFunc(command.Path, func(step *kong.Path) bool { return step.Flag != nil && step.Flag.Name == name })
	}
	return admin.FollowService(s.dir(), admin.Given{Path: given("data"), Levels: given("levels"), Postgres: given("database")})
}

// A databaseURL names a PostgreSQL database. If it is empty, the database is SQLite.
type databaseURL string

// Validate is called by the flag parser. Its error leaves the URL out, since that may hold a password.
func (d databaseURL) Validate() error {
	if u, err := url.Parse(string(d)); d != "" && (err != nil || (u.Scheme != "postgres" && u.Scheme != "postgresql")) {
		return errors.New("must be like postgres://USER:PASSWORD@HOST/NAME, with any @, /, # or % in the password percent-encoded")
	}
	return nil
}
