//go:build release && !js

package web

import _ "embed"

// "go run ./tools/webbuild" makes these.
var (
	//go:embed dist/ackack.wasm.gz
	wasm []byte
	//go:embed dist/wasm_exec.js
	glue []byte
)

func embedded() *Game { return &Game{Wasm: wasm, Glue: glue} }
