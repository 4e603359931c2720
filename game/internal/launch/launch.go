// Package launch is what the window is opened with. The command line or a link fills
// it in, and the screens read it, so that neither imports the other.
package launch

import (
	"context"

	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Window opens the game's window, and returns once it is closed or ctx ends. If
// it was opened with a match, it returns that, however it went. When that
// match has a tick limit, the window closes by itself on reaching it.
type Window func(ctx context.Context, opts Options) (client.Match, error)

// Options say what a window opens with. With neither Skirmish nor Connect, that
// is the title menu.
type Options struct {
	// DataDir is for settings and reports. It is empty for the user's own folder.
	DataDir string
	// Width and Height are zero unless asked for.
	Width, Height int
	// Rules are those of any match that is set up in the window.
	Rules *rules.Rules
	// Map, if not nil, is a map to offer first.
	Map *grid.Map
	// Recording, if not nil, is a record to watch, and RecordingName that of its file.
	Recording     *record.Match
	RecordingName string
	// RecordPath, unless empty, is where the record of Skirmish or Connect goes.
	RecordPath string
	// Fault, if not nil, is why a file that was named cannot be used. The title tells it.
	Fault error
	// Crash, if not nil, is how the run before this one ended.
	Crash *Crash
	// PageHost is the game that this page belongs to, in a browser: the address of
	// the host that served it, or a room's link. PageServer is the room server that did.
	PageHost, PageServer string
	// Invited says that the page was opened by a link to that game.
	Invited bool

	// Skirmish is a match to start at once. The person's seat has no name yet.
	Skirmish *client.Config
	// Connect hosts or joins as the command line asked, under the given name
	// unless that had one. Call it before opening the window, and return its error.
	Connect func(name string, sink record.Sink) (*online.Session, error)
	// Find, if not nil, starts to look for games on the local network.
	Find func(online.Player) online.Finder
	// OnReport, if not nil, is told where each file of a desync went, or why it could not, on any goroutine.
	OnReport func(f client.File, path string, err error)
	// FrameBench, if not nil, is all that the window is to do.
	FrameBench *figures.FrameBench
}

// Crash is a crash that the player has not been told of.
type Crash struct {
	Cause string
	// Log is the path that its log has once Told was called, after which it is never reported again.
	Log          string
	MarkReported func()
	// Show opens the log's folder. It may take long.
	Show func() error
}
