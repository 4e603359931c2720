//go:build !release && !js

package web

func embedded() *Game { return nil }
