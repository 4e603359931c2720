//go:build !js

package game

import (
	"context"

	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/bench/framebench"
)

// wholePixels undoes the error of dividing a window's pixels by the display's scale.
func wholePixels(length float64) int { return int(length + 0.5) }

// followDisplay has nothing to do: here Ebitengine notices a change of scale.
func followDisplay() {}

func benchFrames(ctx context.Context, b *figures.FrameBench) error { return framebench.Run(ctx, b) }
