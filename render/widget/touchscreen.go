//go:build !js

package widget

// touchscreen has nothing to read: on a desktop Ebitengine reports no touches, and the system makes clicks of them.
type touchscreen struct{}

func (*touchscreen) read(*Input) {}
func (*touchscreen) serve(*UI)   {}
