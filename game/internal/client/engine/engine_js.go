// Package engine picks what stands behind the boundary on this platform.
package engine

import (
	"syscall/js"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/client/remote"
	"github.com/ackack-rts/ackack/game/internal/platform/worker"
)

// New returns the engine that runs each world in a Web Worker. The page's program then needs no simulation.
func New() client.Engine { return remote.Engine{Spawn: worker.Spawn, Visibility: visibility} }

func visibility(tell func(hidden bool)) (stop func()) {
	document := js.Global().Get("document")
	listener := js.FuncOf(func(js.Value, []js.Value) any {
		tell(document.Get("hidden").Truthy())
		return nil
	})
	tell(document.Get("hidden").Truthy())
	document.Call("addEventListener", "visibilitychange", listener)
	return func() {
		document.Call("removeEventListener", "visibilitychange", listener)
		listener.Release()
	}
}
