package main

import (
	"cmp"
	"path/filepath"

	"github.com/adrg/xdg"
)

// folders are the flags that say where a server keeps things.
type folders struct {
	Data   string `default:"${data}" env:"WARREN_DATA" type:"path" placeholder:"DIR" help:"The server's own folder (${default})."`
	Levels string `env:"WARREN_LEVELS" type:"path" placeholder:"DIR" help:"The shared directory of levels (levels, in the data folder). If missing, it is made and filled with the shipped levels."`
}

func defaultDataFolder() string { return filepath.Join(xdg.DataHome, "warren") }

func (f folders) levels() string   { return cmp.Or(f.Levels, filepath.Join(f.Data, "levels")) }
func (f folders) database() string { return filepath.Join(f.Data, "warren.db") }
func (f folders) teachers() string { return filepath.Join(f.Data, "teachers") }
func (f folders) hostKey() string  { return filepath.Join(f.Data, "host_ed25519") }
