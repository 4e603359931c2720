//go:build !js

package signaling

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestADialThatGetsNoAnswerEndsAsATimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		ctx, cancel := withWakingTimeout(t.Context(), dialTimeout)
		defer cancel()
		if <-ctx.Done(); time.Since(began) != dialTimeout || !errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
			t.Errorf("it ended after %v, with %v", time.Since(began), context.Cause(ctx))
		}
	})
}
