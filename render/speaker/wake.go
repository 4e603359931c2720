//go:build !js

package speaker

import "github.com/ebitengine/oto/v3"

// keepAwake has work only in a browser.
func keepAwake(*oto.Context) {}
