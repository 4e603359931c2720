//go:build e2e && linux

package e2e

import (
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets/web"
)

// postsProbe has a page send its probe home, since no one way drives both browsers.
const postsProbe = `<script>(async () => {
	for (;;) {
		await new Promise((wake) => setTimeout(wake, 50));
		if (window.ackackProbe) await fetch("/probe", { method: "POST", body: ackackProbe });
	}
})()</script>`

// framedPage is a browser's window in the middle of a display, worked with a real pointer and real keys.
type framedPage struct {
	*screen
	origin pixel // of the page, on the display
}

func openFramedPage(t *testing.T, game *web.Game, query string, browse func(link string) []string) *framedPage {
	t.Helper()
	dir := t.TempDir()
	must(game.WriteFolder(dir))
	index := filepath.Join(dir, "index.html")
	must(0, os.WriteFile(index, append(must(os.ReadFile(index)), postsProbe...), 0o600))
	s := &screen{display: newDisplay(t, "1000x800"), probe: filepath.Join(dir, "probe")}
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServer(http.Dir(dir)))
	routes.HandleFunc("POST /probe", func(_ http.ResponseWriter, r *http.Request) {
		seen, _ := io.ReadAll(r.Body) // what is cut short is not understood, and the next is awaited
		_ = os.WriteFile(s.probe, seen, 0o600)
	})
	listener := must(net.Listen("tcp", lanAddress+":0"))
	t.Cleanup(func() { must(0, listener.Close()) })
	go func() { _ = http.Serve(listener, routes) }() // until the listener closes

	words := browse("http://" + listener.Addr().String() + "/" + query)
	s.process = spawn(t, []string{s.display, "HOME=" + t.TempDir()}, words[0], words[1:]...)
	s.nextFrame()
	s.do("search --onlyvisible --name AckAck windowmove 150 100 windowfocus")
	middle := pixel{450, 350}
	s.do("mousemove", middle[0]-1, middle[1])
	s.do("mousemove", middle[0], middle[1])
	return &framedPage{s, pixel{middle[0] - s.seen.Pointer[0], middle[1] - s.seen.Pointer[1]}}
}

// move takes the pointer to a place of the page, or beyond it.
func (p *framedPage) move(to pixel) {
	p.t.Helper()
	p.do("mousemove", p.origin[0]+to[0], p.origin[1]+to[1])
}

func (p *framedPage) click(names ...string) {
	p.t.Helper()
	for _, name := range names {
		p.until(name, func() bool { return p.offers(name) })
		p.move(p.seen.Controls[name])
		p.do("click", left)
	}
}

func windowedBrowsers(t *testing.T) map[string]func(link string) []string {
	return map[string]func(string) []string{
		"Chromium": func(link string) []string {
			return []string{
				"chromium",
				"--no-sandbox",
				"--no-first-run",
				"--use-angle=swiftshader",
				"--enable-unsafe-swiftshader",
				"--no-proxy-server",
				"--disable-background-networking",
				"--disable-component-update",
				"--disable-sync",
				"--disable-dev-shm-usage",
				"--user-data-dir=" + t.TempDir(),
				"--window-size=640,440",
				"--app=" + link,
			}
		},
		"Firefox": func(link string) []string {
			return []string{
				"firefox-esr",
				"--no-remote",
				"--profile",
				firefoxProfile(t),
				"--width",
				"640",
				"--height",
				"480",
				link,
			}
		},
	}
}

func TestAPageInAWindowFollowsThePointerOutOfItAndCopies(t *testing.T) {
	onlyIfLong(t)
	t.Setenv("GOFLAGS", "-tags=e2e")
	game := must(web.Build(t.Context(), web.FindSource()))
	for name, browse := range windowedBrowsers(t) {
		t.Run(name, func(t *testing.T) {
			p := openFramedPage(t, game, "?skirmish&map=caldera&ai=easy&seed=1", browse)
			p.have(1, "commander")
			p.do("key F9")
			p.requireDragEndsOutside()
			p.requireShiftNotToStick()
			p.requireScrollingEndsOutside()

			p.click("Menu", "Settings", "Name")
			p.do("key ctrl+a")
			p.do("type Zoe")
			for _, key := range []string{"ctrl+a", "ctrl+x", "ctrl+v", "ctrl+v"} {
				p.do("key", key)
			}
			p.read("ZoeZoe")
		})
	}
}

func (p *framedPage) requireDragEndsOutside() {
	commander := p.have(1, "commander")[0].At
	p.move(pixel{commander[0] + 60, commander[1] + 40})
	p.do("click", left)
	p.until(
		"no selection",
		func() bool { return !slices.ContainsFunc(p.seen.Units, func(u unit) bool { return u.Selected }) },
	)
	p.do("mousedown", left)
	p.move(pixel{commander[0] + 30, commander[1] + 20})
	p.move(pixel{-60, commander[1] - 40})
	p.do("mouseup", left)
	if !p.have(1, "commander")[0].Selected {
		p.t.Error("a box that was let go outside the page has selected nothing")
		p.move(commander)
		p.do("click", left)
	}
}

// Firefox opens its own menu on the first of these clicks, and that takes the release of Shift.
func (p *framedPage) requireShiftNotToStick() {
	commander := p.have(1, "commander")[0].At
	p.move(pixel{commander[0] + 60, commander[1] - 40})
	p.do("keydown shift click", right)
	p.do("keyup shift")
	p.do("key Escape")
	if p.offers("Settings") { // without a menu of the browser's, that has opened the game's
		p.do("key Escape")
	}
	p.move(pixel{commander[0] - 60, commander[1] - 40})
	p.do("click", right)
	p.do("key F9")
	p.until("the first step", func() bool { return p.have(1, "commander")[0].At[0] != commander[0] })
	p.do("key F9")
	if p.have(1, "commander")[0].At[0] > commander[0] {
		p.t.Error("an order without Shift was queued")
	}
}

func (p *framedPage) requireScrollingEndsOutside() {
	const y = 150
	place := func() pixel { return p.seen.Spots[0] }
	scroll := func() (moved bool) {
		before, end := place(), p.seen.Now+int64(time.Second)
		p.move(pixel{1, y})
		p.until("the edge", func() bool { return place() != before || p.seen.Now > end })
		p.move(pixel{-60, y})
		return place() != before
	}
	p.move(slices.MaxFunc(p.seen.Starts, func(a, b pixel) int { return a[0] - b[0] })) // from where there is far to go
	p.do("click", left)
	if !scroll() {
		p.t.Error("the edge does not scroll")
	}
	before, end := place(), p.seen.Now+int64(time.Second)
	p.until("a second", func() bool { return p.seen.Now > end })
	if after := place(); after != before || !scroll() {
		p.t.Errorf("with the pointer gone the map went on from %v to %v, or to its end", before, after)
	}
}
