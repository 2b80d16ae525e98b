package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// The linker sets these in a release. Other builds use the version and commit that Go recorded.
var releaseVersion, releaseCommit string

type versionCommand struct{}

func (versionCommand) Run() error {
	var version, commit string
	if info, ok := debug.ReadBuildInfo(); ok {
		version = info.Main.Version
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				commit = setting.Value
			}
		}
	}
	_, err := fmt.Println("warren", cmp.Or(releaseVersion, version, "(devel)"), runtime.Version(),
		runtime.GOOS+"/"+runtime.GOARCH, "commit", cmp.Or(releaseCommit, commit, "unknown"))
	return err
}
