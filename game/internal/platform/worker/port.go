//go:build !js

package worker

// Spawn is for a page alone.
func Spawn(string) Port { panic("only a page has workers") }
