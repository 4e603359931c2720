//go:build !js

package widget

// mouse has nothing to add: a desktop follows the pointer and its buttons beyond the window.
type mouse struct{}

func (*mouse) read(*Input) {}
