//go:build !js

package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func get(t *testing.T, site *Site, path string, header ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil)
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response := httptest.NewRecorder()
	site.ServeHTTP(response, request)
	return response
}

func smallGame(t *testing.T) *Game { return gameOf(t, "program") }

func gameOf(t *testing.T, program string) *Game {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte(program)); errors.Join(err, w.Close()) != nil {
		t.Fatal("cannot compress")
	}
	return &Game{Wasm: packed.Bytes(), Worker: packed.Bytes(), Glue: []byte("glue")}
}

func TestTheGameIsBuiltOnceOnFirstNeedAndSentCompressed(t *testing.T) {
	game, builds := smallGame(t), 0
	site := newSite(func(context.Context) (*Game, error) { builds++; return game, nil })
	if r := get(t, site, "/?bot=easy"); !strings.Contains(r.Body.String(), "progressbar") || builds != 0 {
		t.Fatalf("the page came after %d builds as %q", builds, r.Body)
	}
	r := get(t, site, "/ackack.wasm", "Accept-Encoding", "gzip, deflate")
	if h := r.Header(); !bytes.Equal(r.Body.Bytes(), game.Wasm) || h.Get("Content-Encoding") != "gzip" {
		t.Errorf("got %v", h)
	}
	again := get(t, site, "/ackack.wasm", "Accept-Encoding", "gzip", "If-None-Match", r.Header().Get("ETag"))
	if again.Code != http.StatusNotModified {
		t.Errorf("a second visit got status %d", again.Code)
	}
	plain, glue := get(t, site, "/ackack.wasm").Body.String(), get(t, site, "/wasm_exec.js").Body.String()
	if plain != "program" || glue != "glue" || builds != 1 {
		t.Errorf("got %q and %q after %d builds", plain, glue, builds)
	}
}

func readManifest(t *testing.T, content []byte) (m manifest) {
	t.Helper()
	if err := json.Unmarshal(content, &m); err != nil {
		t.Fatal(err)
	}
	return m
}

func TestOnlyAnAddressThatNamesItsContentIsKeptWithoutAsking(t *testing.T) {
	serving := func(program string) *Site {
		return newSite(func(context.Context) (*Game, error) { return gameOf(t, program), nil })
	}
	old, updated := serving("program"), serving("a newer program")
	was := readManifest(t, get(t, old, "/build.json").Body.Bytes())
	is := readManifest(t, get(t, updated, "/build.json").Body.Bytes())
	if was.Program == is.Program || was.Size != 2*7 || is.Size != 2*15 {
		t.Errorf("the manifests are %+v and %+v", was, is)
	}
	for address, kept := range map[string]bool{
		is.Program: true, is.Glue: true, was.Program: false, "ackack.wasm": false, "build.json": false, "": false,
	} {
		if got := get(t, updated, "/"+address).Header().Get("Cache-Control"); (got != "no-cache") != kept {
			t.Errorf("/%s is sent with %q", address, got)
		}
	}
}

func TestAFolderHasAllThatItsPageAsksFor(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "games", "ackack")
	if _, err := smallGame(t).WriteFolder(dir); err != nil {
		t.Fatal(err)
	}
	read := func(address string) []byte {
		name, _, _ := strings.Cut(address, "?")
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
	m := readManifest(t, read("build.json"))
	if !bytes.Contains(read("index.html"), []byte(`src="loader.js?v=`+m.Page+`"`)) || len(read("loader.js")) == 0 {
		t.Errorf("the page does not have the stamp %s", m.Page)
	}
	if !bytes.Equal(read(m.Program), smallGame(t).Wasm) || string(read(m.Glue)) != "glue" {
		t.Errorf("the manifest %+v names other files", m)
	}
}

func TestNothingButTheGamesFilesIsServed(t *testing.T) {
	for _, path := range []string{"/web.go", "/../go.mod", "/dist/"} {
		if r := get(t, newSite(nil), path); r.Code != http.StatusNotFound {
			t.Errorf("%s: got status %d", path, r.Code)
		}
	}
}

func TestAMistypedLinkToAPlayerLeadsToTheGame(t *testing.T) {
	site := newSite(nil)
	site.OfferGame()
	r := get(t, site, "/lobby/KQMBTX")
	if page := r.Body.String(); r.Code != http.StatusNotFound || !strings.Contains(page, "has no rooms") ||
		!strings.Contains(page, `href="../"`) {
		t.Errorf("got %d %s", r.Code, page)
	}
}

func TestWithoutABuildTheSiteSaysHowToGetOne(t *testing.T) {
	r := get(t, newSite(nil), "/ackack.wasm")
	if r.Code != http.StatusServiceUnavailable || !strings.Contains(r.Body.String(), "go run .") {
		t.Errorf("got %d %q", r.Code, r.Body)
	}
}

func TestAFailedBuildIsExplainedAndTriedAgain(t *testing.T) {
	broken := true
	site := newSite(func(ctx context.Context) (*Game, error) {
		if broken {
			return Build(ctx, t.TempDir())
		}
		return smallGame(t), nil
	})
	if r := get(t, site, "/ackack.wasm"); !strings.Contains(r.Body.String(), "cannot build the game for browsers: go") {
		t.Errorf("got %d %q", r.Code, r.Body)
	}
	broken = false
	if r := get(t, site, "/ackack.wasm"); r.Code != http.StatusOK {
		t.Errorf("the second try got status %d", r.Code)
	}
}

func TestACheckoutFindsItsSource(t *testing.T) {
	if _, err := os.Stat(filepath.Join(FindSource(), "assets", "web", "loader.js")); err != nil {
		t.Fatal(err)
	}
}
