//go:build e2e

package game

import "syscall/js"

// tellTest sets the page's variable ackackProbe.
func tellTest(sighting []byte) error {
	js.Global().Set("ackackProbe", string(sighting))
	return nil
}
