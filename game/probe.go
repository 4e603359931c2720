//go:build !e2e

package game

import "github.com/ackack-rts/ackack/game/internal/ui/app"

// probe tells end-to-end tests what the screen shows. Only their builds have it.
func probe(*app.App) {}
