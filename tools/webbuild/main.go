//go:build !js

// Webbuild compiles the browser build into a folder that any static host can
// serve. Without -o that is assets/web/dist, from where "go build -tags release"
// embeds it.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/web"
)

func main() {
	dir := flag.String("o", "", "write to `DIR` instead of assets/web/dist")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*dir); err != nil {
		fmt.Fprintln(os.Stderr, "webbuild:", lang.Error(err))
		os.Exit(1)
	}
}

func run(dir string) error {
	source := web.FindSource()
	if source == "" {
		return errors.New("run this in a clone of the source, with Go on the path")
	}
	game, err := web.Build(context.Background(), source)
	if err != nil {
		return err
	}
	dir = cmp.Or(dir, filepath.Join(source, "assets", "web", "dist"))
	size, err := game.WriteFolder(dir)
	if err == nil {
		mb := func(bytes int) float64 { return float64(bytes) / 1e6 }
		fmt.Printf("%s: %.2f MB, of which the page's program is %.2f and the workers' %.2f\n",
			dir, mb(size), mb(len(game.Wasm)), mb(len(game.Worker)))
	}
	return err
}
