package cli

import (
	"runtime"

	"github.com/ackack-rts/ackack/game/internal/platform/build"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim"
)

// Version is the game's number. The packages carry it in their names.
const Version = "1.0.0"

// buildReport answers --version.
func buildReport() report {
	return report{
		{"version", Version},
		{"commit", build.Commit()},
		{"platform", runtime.GOOS + "/" + runtime.GOARCH},
		{"go", runtime.Version()},
		{"browser_build", browserBuild()},
		{"simulation", sim.Version},
		{"protocol", wire.Version},
	}
}
