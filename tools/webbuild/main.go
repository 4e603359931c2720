//go:build !js

// Webbuild compiles the browser build into assets/web/dist, from where
// "go build -tags release" embeds it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/ackack-rts/ackack/assets/web"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "webbuild:", err)
		os.Exit(1)
	}
}

func run() error {
	source := web.FindSource()
	if source == "" {
		return errors.New("run this in a clone of the source, with Go on the path")
	}
	game, err := web.Build(context.Background(), source)
	if err != nil {
		return err
	}
	dist := filepath.Join(source, "assets", "web", "dist")
	if err := errors.Join(
		os.MkdirAll(dist, 0o750),
		os.WriteFile(filepath.Join(dist, "ackack.wasm.gz"), game.Wasm, 0o600),
		os.WriteFile(filepath.Join(dist, "wasm_exec.js"), game.Glue, 0o600),
	); err != nil {
		return err
	}
	fmt.Printf("%s: %.1f MB compressed\n", dist, float64(len(game.Wasm))/1e6)
	return nil
}
