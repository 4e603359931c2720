//go:build !js

package realtime

import "time"

// alarm wakes the runner.
type alarm struct{ timer *time.Timer }

func newAlarm() *alarm { return &alarm{time.NewTimer(0)} }

// after returns a channel that fires once d has passed, and cancels the last such call.
func (a *alarm) after(d time.Duration) <-chan time.Time {
	a.timer.Reset(d)
	return a.timer.C
}

func (a *alarm) stop() { a.timer.Stop() }

// hidden reports whether the game is in a browser tab that is out of sight.
func hidden() bool { return false }
