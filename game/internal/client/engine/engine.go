//go:build !js

// Package engine picks what stands behind the boundary on this platform.
package engine

import (
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/realtime"
)

// New returns the engine that runs each world on a goroutine.
func New() client.Engine { return realtime.Engine{} }
