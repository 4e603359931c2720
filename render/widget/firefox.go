//go:build !js

package widget

// KeepsShiftRightClick reports whether the browser opens its own menu on that, whatever the page does.
func KeepsShiftRightClick() bool { return false }
