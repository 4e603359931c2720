//go:build !js

// Package web serves the game to browsers: a page, and the game itself compiled
// to WebAssembly.
//
// That file is built, never committed. A binary made with the tag "release"
// embeds it. One that finds its own source and a Go toolchain builds it when the
// first browser asks. Any other says how to get it.
package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

var (
	//go:embed index.html
	page string
	//go:embed loader.js
	loader string
)

// Game is the browser build.
type Game struct {
	// Wasm is the program, compressed with gzip.
	Wasm []byte
	// Glue is the script that runs it, from the toolchain that compiled it.
	Glue []byte
}

// Site is an [http.Handler] for the page and its files, and nothing else.
type Site struct {
	build  func(context.Context) (*Game, error) // nil if there is no way
	ctx    context.Context
	cancel context.CancelFunc

	mu   sync.Mutex
	game *Game
	tag  string
}

var errUnavailable = errors.New(`this copy of AckAck has no browser build: run it with "go run ." in a clone of its source, or use a release`)

// NewSite returns a site with the embedded build, or with the means to make one.
func NewSite() *Site {
	if game := embedded(); game != nil {
		return newSite(func(context.Context) (*Game, error) { return game, nil })
	}
	if source := FindSource(); source != "" {
		return newSite(func(ctx context.Context) (*Game, error) { return Build(ctx, source) })
	}
	return newSite(nil)
}

func newSite(build func(context.Context) (*Game, error)) *Site {
	ctx, cancel := context.WithCancel(context.Background())
	return &Site{build: build, ctx: ctx, cancel: cancel}
}

// Available is nil if the site can serve the game, and otherwise says how to get one that can.
func (s *Site) Available() error {
	if s.build == nil {
		return errUnavailable
	}
	return nil
}

// Close stops a build that is under way, and waits until it has cleaned up.
func (s *Site) Close() {
	s.cancel()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.game = nil
}

// load returns the game, building it once for all who ask. A failed build is
// tried again by the next request.
func (s *Site) load() (*Game, string, error) {
	if err := s.Available(); err != nil {
		return nil, "", err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.game == nil {
		game, err := s.build(s.ctx)
		if err != nil {
			return nil, "", err
		}
		s.game, s.tag = game, fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(game.Wasm))
	}
	return s.game, s.tag, nil
}

// ServeHTTP serves one file.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A browser may keep a file, but must ask whether it is still this host's.
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	switch r.URL.Path {
	case "/", "/index.html":
		send(w, r, "text/html; charset=utf-8", strings.NewReader(page))
	case "/loader.js":
		send(w, r, "text/javascript; charset=utf-8", strings.NewReader(loader))
	case "/wasm_exec.js", "/ackack.wasm":
		s.serveGame(w, r)
	default:
		http.NotFound(w, r)
	}
}

func (s *Site) serveGame(w http.ResponseWriter, r *http.Request) {
	game, tag, err := s.load()
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	header := w.Header()
	header.Set("ETag", tag)
	if r.URL.Path == "/wasm_exec.js" {
		send(w, r, "text/javascript; charset=utf-8", bytes.NewReader(game.Glue))
		return
	}

	// A page sees the bytes only once they are unpacked, so its progress bar
	// needs their number. Gzip ends with it.
	header.Set("Unpacked-Length", strconv.Itoa(int(binary.LittleEndian.Uint32(game.Wasm[len(game.Wasm)-4:]))))
	header.Set("Vary", "Accept-Encoding")
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		send(w, r, "application/wasm", bytes.NewReader(game.Wasm))
		return
	}
	header.Set("Content-Type", "application/wasm")
	if unpacked, err := gzip.NewReader(bytes.NewReader(game.Wasm)); err == nil {
		_, _ = io.Copy(w, unpacked) // only the client can fail, by leaving
	}
}

func send(w http.ResponseWriter, r *http.Request, mediaType string, content io.ReadSeeker) {
	w.Header().Set("Content-Type", mediaType)
	http.ServeContent(w, r, "", time.Time{}, content)
}
