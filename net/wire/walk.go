package wire

import (
	"fmt"

	"github.com/ackack-rts/ackack/sim/codec"
)

// WalkArray writes, reads or prints a key, a hash or a signature.
func WalkArray(w *codec.Walker, name string, array []byte) {
	if !w.Reading() {
		codec.Bytes(w, name, &array, len(array))
		return
	}
	var read []byte
	if codec.Bytes(w, name, &read, len(array)); copy(array, read) != len(array) {
		w.Fail(fmt.Errorf("the %s is cut short", name))
	}
}
