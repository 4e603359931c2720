//go:build !js

package speaker

import "time"

// deviceBuffer is short, so that a click is heard at once.
const deviceBuffer = 40 * time.Millisecond
