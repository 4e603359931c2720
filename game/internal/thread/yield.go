//go:build !js

package thread

const shared = false

// Yield does nothing: here drawing has a thread of its own.
func Yield() {}
