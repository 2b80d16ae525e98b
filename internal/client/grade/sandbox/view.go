package sandbox

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	scratch = "/tmp" // the only place that a command can write to
	workDir = scratch + "/work"
	// OutDir is where a command leaves the files that [Sandbox.Run] returns.
	OutDir = scratch + "/out"
	// SearchPath is a command's PATH.
	SearchPath = "/usr/local/go/bin:/usr/local/bin:/usr/bin:/bin"
)

// systemPaths are the patterns of all that a command sees of the machine. They leave out
// the parts of /usr where people keep files of their own, such as /usr/local/etc and /usr/src.
var systemPaths = []string{
	"/bin", "/lib", "/lib64",
	"/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include", "/usr/share",
	"/usr/local/bin", "/usr/local/lib", "/usr/local/lib64", "/usr/local/libexec", "/usr/local/include", "/usr/local/go",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/java*", "/etc/crypto-policies",
}

func existingSystemPaths() []string {
	var paths []string
	for _, pattern := range systemPaths {
		matches, _ := filepath.Glob(pattern) // the patterns are valid
		paths = append(paths, matches...)
	}
	return paths
}

// systemArguments returns bubblewrap's arguments for the part of the file system that every command has.
func systemArguments() []string {
	var args []string
	for _, name := range existingSystemPaths() {
		if target, err := os.Readlink(name); err == nil && path.Dir(name) == "/" {
			args = append(args, "--symlink", target, name)
		} else {
			args = append(args, "--ro-bind-try", name, name)
		}
	}
	return append(args,
		// A writable /proc would let a command change the memory of the shell that supervises it.
		"--proc", "/proc", "--remount-ro", "/proc",
		"--dev-bind", "/dev/null", "/dev/null",
		"--dev-bind", "/dev/urandom", "/dev/urandom", "--symlink", "urandom", "/dev/random",
		// /dev/full reads as zeros too, but cannot be mapped as shared memory, which the watcher would miss.
		"--dev-bind", "/dev/full", "/dev/zero",
		"--symlink", scratch, "/dev/shm",
		"--symlink", "/proc/self/fd", "/dev/fd",
		"--symlink", "fd/0", "/dev/stdin", "--symlink", "fd/1", "/dev/stdout", "--symlink", "fd/2", "/dev/stderr")
}

// checkHidden returns an error if one of the paths lies in a folder that commands can see.
func checkHidden(private []string) error {
	for _, name := range private {
		for _, folder := range existingSystemPaths() {
			if strings.HasPrefix(resolve(name)+"/", resolve(folder)+"/") {
				return fmt.Errorf("%s is in %s, which students' programs can read: move it somewhere else, such as your home folder", name, folder)
			}
		}
	}
	return nil
}

// resolve returns an absolute path with no links in it. The end of the path need not exist yet.
func resolve(name string) string {
	name, _ = filepath.Abs(name) // fails only with no working folder, where a relative path leads nowhere
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	if parent := filepath.Dir(name); parent != name {
		return filepath.Join(resolve(parent), filepath.Base(name))
	}
	return name
}

// arguments returns bubblewrap's whole command line.
func (s *Sandbox) arguments(c Command) []string {
	args := append([]string{
		"--unshare-user", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try",
		"--disable-userns", "--new-session", "--die-with-parent", "--as-pid-1", "--hostname", "sandbox",
		"--seccomp", filterFD, "--info-fd", infoFD, "--clearenv",
	}, s.system...)
	// The file system is a little larger than the limit, so that a command that fills it is seen to be over.
	args = append(args, "--size", strconv.FormatInt(c.Limits.Disk+int64(os.Getpagesize()), 10), "--tmpfs", scratch,
		"--dir", workDir, "--dir", OutDir, "--chdir", workDir)
	for _, mount := range c.Mounts {
		args = append(args, "--ro-bind", mount.Folder.path, mount.At)
		if mount.Linked {
			for _, name := range mount.Folder.topNames() {
				args = append(args, "--symlink", path.Join(mount.At, name), path.Join(workDir, name))
			}
		}
	}
	for _, variable := range append([]string{"PATH=" + SearchPath, "HOME=" + scratch, "LANG=C.UTF-8"}, c.Env...) {
		name, value, _ := strings.Cut(variable, "=")
		args = append(args, "--setenv", name, value)
	}
	return slices.Concat(args, []string{"--remount-ro", "/", "--"}, kernelLimits(c.Limits), []string{"/bin/sh", "-c", supervisor, "sh"}, c.Args)
}
