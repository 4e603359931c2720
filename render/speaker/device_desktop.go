//go:build !js

package speaker

import (
	"time"

	"github.com/ebitengine/oto/v3"
)

// deviceBuffer is short, so that a click is heard at once.
const deviceBuffer = 40 * time.Millisecond

// keepAwake has work only in a browser.
func keepAwake(*oto.Context) {}
