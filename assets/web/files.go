//go:build !js

package web

import (
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ackack-rts/ackack/assets/glyphs"
)

var (
	//go:embed index.html
	pageSource string
	//go:embed loader.js
	loader string
)

// The names of the files.
const (
	pageFile     = "index.html"
	loaderFile   = "loader.js"
	manifestFile = "build.json"
	glueFile     = "wasm_exec.js"
	programFile  = "ackack.wasm"
	workerFile   = "worker.wasm"
	// packed ends a program's name in a folder, whose host cannot be told to call gzip an encoding.
	packed = ".gz"
)

// Game is the browser build.
type Game struct {
	// Wasm is the page's program and Worker that of its workers, each compressed with gzip.
	Wasm, Worker []byte
	// Glue is the script that runs them, from the toolchain that compiled them.
	Glue []byte
}

// manifest is what the loader asks for first, and never takes from a cache. Its
// addresses change with the content, so nothing that a browser has kept is stale.
type manifest struct {
	Page    string `json:"page"` // the stamp of the page that goes with this build
	Program string `json:"program"`
	Worker  string `json:"worker"`
	Glue    string `json:"glue"`
	// Size is that of both programs, unpacked: that is all a page can count for its progress bar.
	Size uint32 `json:"size"`
}

// stamp names content.
func stamp(content []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(content)) }

func pageStamp() string { return stamp([]byte(pageSource + loader)) }

// pageFiles are those that need no build.
func pageFiles() map[string][]byte {
	return map[string][]byte{
		pageFile:    []byte(strings.Replace(pageSource, "STAMP", pageStamp(), 1)),
		loaderFile:  []byte(loader),
		glyphs.File: glyphs.Pack(),
	}
}

// files returns the build's files, with an ending on the programs' names.
func (g *Game) files(ending string) map[string][]byte {
	files := map[string][]byte{}
	address := func(name string, content []byte) string {
		files[name] = content
		return name + "?v=" + stamp(content)
	}
	files[manifestFile], _ = json.Marshal(manifest{ // it has only text and a number
		Page:    pageStamp(),
		Program: address(programFile+ending, g.Wasm),
		Worker:  address(workerFile+ending, g.Worker),
		Glue:    address(glueFile, g.Glue),
		Size:    unpackedSize(g.Wasm) + unpackedSize(g.Worker),
	})
	return files
}

// unpackedSize reads the number that gzip ends with.
func unpackedSize(gzipped []byte) uint32 { return binary.LittleEndian.Uint32(gzipped[len(gzipped)-4:]) }

// WriteFolder writes all that a static host needs, and returns how many bytes that is.
func (g *Game) WriteFolder(dir string) (size int, err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return 0, err
	}
	for _, files := range []map[string][]byte{pageFiles(), g.files(packed)} {
		for name, content := range files {
			if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
				return 0, err
			}
			size += len(content)
		}
	}
	return size, nil
}
