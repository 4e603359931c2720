package battle

import (
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/match/realtime"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
)

// NewStaged returns a battle that shows a feed's frames, to be measured or photographed. Its own match only serves the HUD.
func NewStaged(a *app.App, config match.Config, frames app.Feed) (*Battle, error) {
	b, err := New(a, Plan{Config: config})
	if err == nil {
		b.options, b.Stage.Feed = realtime.Options{Headless: true}, frames
	}
	return b, err
}

// Freeze pauses a staged battle's match without a notice, once that has loaded. It reports whether it stands.
func (b *Battle) Freeze() bool {
	if b.Stage.Ready() && !b.menuPaused {
		b.menuPaused = true
		b.Stage.Runner.Pause(true)
	}
	return b.status.Paused
}
