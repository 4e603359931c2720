//go:build !js

package thread

// Shared reports whether drawing is on the same thread.
const Shared = false

// Yield does nothing: here drawing has a thread of its own.
func Yield() {}
