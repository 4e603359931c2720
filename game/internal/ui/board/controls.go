package board

import (
	"github.com/ackack-rts/ackack/game/internal/input/keymap"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
)

// Controls returns the player's own, for the texts that name them.
func Controls(a *app.App) hud.Controls {
	c := hud.Controls{Device: kit.Device(a.UI), ScrollPans: a.Settings.ScrollPans}
	if keys := a.Keys.PanKeys(); keys != keymap.Arrows {
		c.Pan = keys
	}
	if a.Keys.ShiftTaken {
		c.Queue = a.Keys.SecondShiftName()
	}
	return c
}
