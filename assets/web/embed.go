//go:build release && !js

package web

import _ "embed"

// "go run ./tools/webbuild" makes these.
var (
	//go:embed dist/ackack.wasm.gz
	wasm []byte
	//go:embed dist/worker.wasm.gz
	worker []byte
	//go:embed dist/wasm_exec.js
	glue []byte
)

func embedded() *Game { return &Game{Wasm: wasm, Worker: worker, Glue: glue} }
