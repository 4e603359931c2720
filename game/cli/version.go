package cli

import (
	"runtime"
	"runtime/debug"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim"
)

// Version is the game's number. The packages carry it in their names.
const Version = "1.0.0"

// buildReport answers --version.
func buildReport() report {
	return report{
		{"version", Version},
		{"commit", commit()},
		{"platform", runtime.GOOS + "/" + runtime.GOARCH},
		{"go", runtime.Version()},
		{"browser_build", browserBuild()},
		{"simulation", sim.Version},
		{"protocol", wire.Version},
	}
}

// commit is what the Go toolchain noted of the clone. "go run" notes nothing.
func commit() string {
	revision, state := "unknown", ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			switch {
			case s.Key == "vcs.revision":
				revision = s.Value[:min(12, len(s.Value))]
			case s.Key == "vcs.modified" && s.Value == "true":
				state = "+changes"
			}
		}
	}
	return revision + state
}
