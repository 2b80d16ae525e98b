package sandbox

import (
	"io/fs"
	"strings"
)

const installAdvice = "install version 0.8 or later, with sudo apt install bubblewrap or sudo dnf install bubblewrap"

// advise says how to get a sandbox to start, given what bubblewrap said and the kernel's settings in /proc/sys.
func advise(said string, settings fs.FS) string {
	is := func(setting, value string) bool {
		content, _ := fs.ReadFile(settings, setting) // most kernels have only some of the settings
		return strings.TrimSpace(string(content)) == value
	}
	switch {
	case strings.Contains(said, "Unknown option"):
		return "this bubblewrap is too old: " + installAdvice
	case strings.Contains(said, "execvp prlimit"):
		return "prlimit must be in /usr/bin: install util-linux"
	case strings.Contains(said, "setuid"):
		return "a setuid bubblewrap cannot set these limits: install the ordinary one, which uses user namespaces"
	case strings.Contains(said, "warren-grade-"):
		return "the sandbox cannot reach the temporary folder: set TMPDIR to one that every user can enter, such as /tmp"
	case is("user/max_user_namespaces", "0"):
		return "user namespaces are off: turn them on with sudo sysctl user.max_user_namespaces=15000"
	case is("kernel/unprivileged_userns_clone", "0"):
		return "user namespaces are off: turn them on with sudo sysctl kernel.unprivileged_userns_clone=1"
	case is("kernel/apparmor_restrict_unprivileged_userns", "1"):
		return "AppArmor keeps bubblewrap from using user namespaces, as it does on Ubuntu: give bwrap the profile in " +
			"docs/sandbox.md, or lift the rule with sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"
	}
	return "bubblewrap must be able to make user namespaces and mount /proc, which most containers forbid: " +
		"run warren grade outside the container, or in a virtual machine"
}
