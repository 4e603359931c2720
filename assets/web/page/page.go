//go:build !js

// Package page is what the game asks of the web page around it. On the desktop there is none.
package page

// Reveal lifts the page's loading screen.
func Reveal() {}

// CanFillScreen reports whether the browser lets a page have the whole screen, as that of an iPhone does not.
func CanFillScreen() bool { return false }

// SetAtStake says whether leaving the page would interrupt a match, which the browser then asks about.
func SetAtStake(bool) {}
