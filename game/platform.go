//go:build !js

package game

import (
	"context"

	"github.com/ackack-rts/ackack/game/internal/bench/framebench"
	"github.com/ackack-rts/ackack/game/internal/launch"
)

// wholePixels undoes the error of dividing a window's pixels by the display's scale.
func wholePixels(length float64) int { return int(length + 0.5) }

// followDisplay has nothing to do: here Ebitengine notices a change of scale.
func followDisplay() {}

func benchFrames(ctx context.Context, b *launch.FrameBench) error { return framebench.Run(ctx, b) }
