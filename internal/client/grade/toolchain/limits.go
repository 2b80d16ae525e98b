package toolchain

import (
	"time"

	"warren/internal/client/grade/sandbox"
)

// GameLimits bound a program in one game.
var GameLimits = sandbox.Limits{
	CPU: 5 * time.Second, Idle: 5 * time.Second, Wall: 2 * time.Minute,
	Memory: 512 << 20, Processes: 64, Disk: 16 << 20, Files: 1000, Output: 8 << 20,
}

// BuildLimits bound the compiler on one hand-in. They leave room to compile much of Go's standard library.
var BuildLimits = sandbox.Limits{
	CPU: 2 * time.Minute, Idle: 30 * time.Second, Wall: 20 * time.Minute,
	Memory: 1 << 30, Processes: 128, Disk: 256 << 20, Files: 10_000, Output: 8 << 20,
}

// environment makes runtimes behave alike on every run, and start as many threads on any machine.
var environment = []string{
	"PYTHONHASHSEED=0", "PYTHONUTF8=1", "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1",
	"GOMAXPROCS=2", "GOMEMLIMIT=400MiB", "GOTOOLCHAIN=local", "GOPROXY=off", "CGO_ENABLED=0",
}
