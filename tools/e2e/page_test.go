//go:build e2e && linux

package e2e

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/ackack-rts/ackack/assets/web"
)

// staticHost serves a folder as the plainest web server would, below a path. It returns the page's link.
func staticHost(t testing.TB, game *web.Game) (link, dir string) {
	t.Helper()
	root := t.TempDir()
	dir = filepath.Join(root, "games", "ackack")
	must(game.WriteFolder(dir))
	files := http.FileServer(http.Dir(root))
	server := &httptest.Server{Listener: must(net.Listen("tcp", lanAddress+":0")), Config: &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "max-age=600") // as popular ones do
			files.ServeHTTP(w, r)
		}),
	}}
	server.Start()
	t.Cleanup(server.Close)
	return server.URL + "/games/ackack/", dir
}

// visit goes to a link, in a browser that runs a script before each page's own.
func (b *tab) visit(link, script string) {
	b.t.Helper()
	added := must(
		chromedp.Call(
			b.ctx,
			page.AddScriptToEvaluateOnNewDocument,
			page.AddScriptToEvaluateOnNewDocumentParams{Source: script},
		),
	)
	b.must(chromedp.Do(b.ctx, chromedp.Navigate(link)))
	must(
		chromedp.Call(b.ctx, page.RemoveScriptToEvaluateOnNewDocument, page.RemoveScriptToEvaluateOnNewDocumentParams(added)),
	)
}

// until waits for an expression to be true, also while the page reloads.
func (b *tab) until(expression string) {
	b.t.Helper()
	await(b.t, expression, func() bool {
		holds, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](expression))
		return holds
	})
}

func (b *tab) resize(width, height int64, ratio float64) {
	b.t.Helper()
	b.must(chromedp.Do(b.ctx, chromedp.EmulateViewport(width, height, chromedp.EmulateScale(ratio))))
}

// explanation waits for the page to give up, and returns what it says then.
func (b *tab) explanation() string {
	b.t.Helper()
	b.until("ackack.exitCode !== null")
	return evaluate[string](b, `document.getElementById("cover").textContent`)
}

// standIn is a build whose program is empty, and whose glue runs a line of script in its place.
func standIn(run string) *web.Game {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(w.Write([]byte("\x00asm\x01\x00\x00\x00")))
	must(0, w.Close())
	return &web.Game{Wasm: packed.Bytes(), Worker: packed.Bytes(), Glue: []byte(`var fs = { writeSync() {} };
		class Go {
			_resume() { ` + run + ` }
			run() { document.body.append(document.createElement("canvas")); setTimeout(() => this._resume()); }
		}`)}
}

func TestThePageSaysWhyTheGameDoesNotRun(t *testing.T) {
	const panics = `fs.writeSync(2, new TextEncoder().encode("panic: <b>bold</b>")); this.exit(2)`
	b := openTab(t, "about:blank")
	b.resize(320, 240, 1)
	for _, c := range []struct{ browser, run, remove, spoil, want string }{
		{browser: "delete window.WebAssembly", want: "No WebAssembly"},
		{browser: "HTMLCanvasElement.prototype.getContext = () => null", want: "No WebGL 2"},
		{remove: "ackack.wasm.gz", want: "404 for ackack.wasm.gz"},
		{spoil: "ackack.wasm.gz", want: "The download is damaged"},
		{spoil: "build.json", want: "build.json is not the game's"},
		{run: panics, want: "panic: <b>bold</b>"},
		{
			run:  `ackack.atStake = true; throw new RangeError("too deep")`,
			want: "RangeError: too deep. If your match could be kept",
		},
		{
			run:  `document.querySelector("canvas").dispatchEvent(new Event("webglcontextlost"))`,
			want: "The graphics were lost",
		},
	} {
		link, dir := staticHost(t, standIn(c.run))
		if c.remove != "" {
			must(0, os.Remove(filepath.Join(dir, c.remove)))
		}
		if c.spoil != "" {
			must(0, os.WriteFile(filepath.Join(dir, c.spoil), []byte("<html>Please log in"), 0o600))
		}
		b.visit(link, c.browser)
		if got := b.explanation(); !strings.Contains(got, c.want) {
			t.Errorf("the page says %q, want %q", strings.Join(strings.Fields(got), " "), c.want)
		}
	}

}

func TestAnUpdateShowsThroughAStaticHostsCaching(t *testing.T) {
	b := openTab(t, "about:blank")
	link, dir := staticHost(t, standIn(`ackack.output = "old"; this.exit(0)`))
	b.visit(link, "")
	b.until(`ackack.output === "old"`)
	must(standIn(`ackack.output = "new"; this.exit(0)`).WriteFolder(dir))
	b.visit("about:blank", "")
	b.visit(link, "")
	b.explanation()
	if evaluate[string](b, "ackack.output") != "new" {
		t.Error("the old game ran")
	}

	// A build that belongs to another page has this one fetched again, once.
	manifest := filepath.Join(dir, "build.json")
	must(
		0,
		os.WriteFile(manifest, bytes.Replace(must(os.ReadFile(manifest)), []byte(`"page":"`), []byte(`"page":"x`), 1), 0o600),
	)
	b.visit("about:blank", "")
	evaluate[int](b, `setTimeout(() => location.assign("`+link+`"))`)
	b.until(`ackack.output === "new" && performance.getEntriesByType("navigation")[0].type === "reload"`)
}

// requireSmallPage fetches what a first visit to a host does, as a browser asks for it over plain HTTP.
func requireSmallPage(t *testing.T, address string) {
	t.Helper()
	sent := 0
	fetch := func(name string) []byte {
		request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+"/"+name, nil))
		request.Header.Set("Accept-Encoding", "gzip, deflate")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		body := must(io.ReadAll(response.Body))
		if response.StatusCode != http.StatusOK {
			t.Fatalf("/%s: %s %s", name, response.Status, body)
		}
		sent += len(body)
		return body
	}
	var manifest struct{ Program, Worker, Glue string }
	must(0, json.Unmarshal(fetch("build.json"), &manifest))
	for _, name := range []string{"", "loader.js", manifest.Glue, manifest.Program, manifest.Worker} {
		fetch(name)
	}
	t.Logf("the page is %d bytes as sent", sent)
	if sent > 9_000_000 {
		t.Error("that is over 9 MB: docs/internals/page.md says how to find what grew")
	}
}

func TestAStaticHostsPagePlaysSoloWithoutWebRTC(t *testing.T) {
	onlyIfLong(t)
	t.Setenv("GOFLAGS", "-tags=e2e")
	link, _ := staticHost(t, must(web.Build(t.Context(), web.FindSource())))
	const noWebRTC = "delete window.RTCPeerConnection"
	b := openTab(t, "about:blank")
	b.resize(480, 300, 1)
	b.visit(link+"?join", noWebRTC)
	b.read("Playing with others needs WebRTC")

	// Each of the canvas's pixels is one of the display's, whatever the size and the zoom become.
	b.resize(321, 203, 1.5)
	b.until(
		`(c => c.width === 481 && c.height === 304 &&
			Math.abs(c.getBoundingClientRect().width * 1.5 - 481) < .1)(document.querySelector("canvas"))`,
	)
	b.resize(480, 300, 1)

	b.visit(link+"?skirmish&map=cinder-pit", noWebRTC)
	b.sight("the match", func(s sighting) bool { return s.Tick > 10 })
	b.click("Menu") // a browser asks only on a page that has been used
	asked := chromedp.Events(b.ctx, page.JavascriptDialogOpening)
	evaluate[int](b, "setTimeout(() => location.reload())")
	for dialog, err := range asked {
		b.must(err)
		if dialog.Type != page.DialogTypeBeforeunload {
			t.Errorf("the browser asked %+v", dialog)
		}
		break
	}
	must(chromedp.Call(b.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: false}))
	b.click("Resume")
	tick := b.sight("a frame", func(sighting) bool { return true }).Tick
	b.sight("the match to go on", func(s sighting) bool { return s.Tick > tick })
}

func TestAWorkerThatDiesTakesOnlyItsOwnWorkWithIt(t *testing.T) {
	onlyIfLong(t)
	t.Setenv("GOFLAGS", "-tags=e2e")
	link, _ := staticHost(t, must(web.Build(t.Context(), web.FindSource())))
	b := openTab(t, "about:blank")
	b.resize(480, 300, 1)
	b.visit(link+"?skirmish&map=cinder-pit", `window.workers = {};
		Worker = class extends Worker {
			constructor(script, options) { super(script, options); workers[options.name] = this; }
		};`)
	b.sight("the match", func(s sighting) bool { return s.Tick > 10 })
	evaluate[bool](b, `!!(ackack.spawn("unknown").onmessage = ({data}) => { window.answer = data; })`)
	b.until("window.answer === null")

	evaluate[bool](b, `workers.match.terminate(), workers.match.dispatchEvent(new ErrorEvent("error"))`)
	b.read("The game's background work has stopped")
	b.until("ackack.exitCode === null")
}
