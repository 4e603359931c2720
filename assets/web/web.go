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
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/assets/glyphs"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/web/internal/deflate"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Site is an [http.Handler] for the page and its files, and nothing else.
type Site struct {
	build   func(context.Context) (*Game, error) // nil if there is no way
	ctx     context.Context
	cancel  context.CancelFunc
	page    func() map[string]file
	missing http.Handler // for any other address

	mu   sync.Mutex
	game map[string]file
}

// file is content that is ready to send.
type file struct {
	content []byte
	stamp   string
	gzipped bool // the content is
}

func stamped(contents map[string][]byte) map[string]file {
	files := map[string]file{}
	for name, content := range contents {
		f := file{content, stamp(content), path.Ext(name) == ".wasm"}
		if path.Ext(name) == ".js" {
			f.content, f.gzipped = deflate.Gzip(content), true
		}
		files[name] = f
	}
	return files
}

const errUnavailable msg.Code = "web.unavailable"

// Embedded reports whether this program holds the browser build.
func Embedded() bool { return embedded() != nil }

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
	page := sync.OnceValue(func() map[string]file { return stamped(pageFiles()) })
	return &Site{build: build, ctx: ctx, cancel: cancel, page: page, missing: http.NotFoundHandler()}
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

// load returns the game's files, building it once for all who ask. A failed
// build is tried again by the next request.
func (s *Site) load() (map[string]file, error) {
	if err := s.Available(); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.game == nil {
		game, err := s.build(s.ctx)
		if err != nil {
			return nil, err
		}
		s.game = stamped(game.files(""))
	}
	return s.game, nil
}

func needsBuild(name string) bool {
	return name == manifestFile || name == programFile || name == workerFile || name == glueFile
}

func fileName(r *http.Request) string { return cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), pageFile) }

// Has reports whether a request is for one of the site's files.
func (s *Site) Has(r *http.Request) bool {
	_, ok := s.page()[fileName(r)]
	return ok || needsBuild(fileName(r))
}

// ServeHTTP serves one file.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A browser may keep a file, but must ask whether it is still this host's.
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	name, files := fileName(r), s.page()
	if needsBuild(name) {
		var err error
		if files, err = s.load(); err != nil {
			http.Error(w, lang.Error(err), http.StatusServiceUnavailable)
			return
		}
	}
	if f, ok := files[name]; ok {
		f.send(w, r, name)
	} else {
		s.missing.ServeHTTP(w, r)
	}
}

func (f file) send(w http.ResponseWriter, r *http.Request, name string) {
	header := w.Header()
	header.Set("Content-Type", mediaType(name))
	header.Set("ETag", `W/"`+f.stamp+`"`)
	if r.URL.Query().Get("v") == f.stamp { // an address that can mean nothing else
		header.Set("Cache-Control", "max-age=31536000, immutable")
	}
	if f.gzipped {
		header.Set("Vary", "Accept-Encoding")
		if !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			if unpacked, err := gzip.NewReader(bytes.NewReader(f.content)); err == nil {
				_, _ = io.Copy(w, unpacked) // only the client can fail, by leaving
			}
			return
		}
		header.Set("Content-Encoding", "gzip")
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(f.content))
}

// mediaType does not ask the system, where another program may have registered nonsense.
func mediaType(name string) string {
	switch path.Ext(name) {
	case ".html":
		return "text/html; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".json":
		return "application/json"
	case ".wasm":
		return "application/wasm"
	}
	return "application/octet-stream"
}

//go:embed missing.html
var missingSource string

var missingPage = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Parse(missingSource))
})

// Missing is the page for an address that leads nowhere. It says why, and leads to the site's own page.
type Missing struct {
	Title, Cause string
	// Onward is the text of the link.
	Onward string
	// AsksCode offers a field for a room's code, with Code in it.
	AsksCode bool
	Code     string
}

// ServeHTTP sends it, with the status 404.
func (m Missing) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", mediaType(pageFile))
	w.Header().Set("Cache-Control", "no-cache")
	w.WriteHeader(http.StatusNotFound)
	_ = missingPage().Execute(w, struct { // only the client can fail, by leaving
		Missing
		Root string
	}{m, Root(r)})
}

// Root returns the way from a request's address to the site's page.
// It is relative, since a proxy may have taken a prefix off.
func Root(r *http.Request) string {
	depth := max(0, strings.Count(r.URL.EscapedPath(), "/")-1)
	return cmp.Or(strings.Repeat("../", depth), "./")
}

// OfferRooms has the page tell the game that it comes from a room server. Call it before serving.
func (s *Site) OfferRooms() { s.mark("ackack-rooms") }

// OfferGame has the page tell the game that it comes from a player, whose game it can join. Call it before serving.
func (s *Site) OfferGame() {
	s.mark("ackack-game")
	s.missing = Missing{
		Title:  lang.Text("web.mistyped_title"),
		Cause:  lang.Text("web.mistyped_cause"),
		Onward: lang.Text("web.mistyped_onward"),
	}
}

// mark sets the page apart from a static host's, which has no such meta element.
func (s *Site) mark(name string) {
	s.page = sync.OnceValue(func() map[string]file {
		files := pageFiles()
		files[pageFile] = bytes.Replace(files[pageFile], []byte("<title>"), []byte(`<meta name="`+name+`">`+"\n<title>"), 1)
		return stamped(files)
	})
}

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
