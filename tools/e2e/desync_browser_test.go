//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// sight waits for a frame of the page of which holds is true. Its host must build it with the tag e2e.
func (b *tab) sight(what string, holds func(sighting) bool) (seen sighting) {
	b.t.Helper()
	await(b.t, what, func() bool {
		if evaluate[bool](b, "(window.ackack?.exitCode ?? null) !== null") {
			b.t.Fatalf("the page's game ended while waiting for %s: %s", what, evaluate[string](b, "document.body.innerText"))
		}
		seen = sighting{}
		return json.Unmarshal([]byte(evaluate[string](b, `window.ackackProbe ?? ""`)), &seen) == nil && holds(seen)
	})
	return seen
}

func (b *tab) click(name string) {
	b.t.Helper()
	at := b.sight(name, func(s sighting) bool { return s.Controls[name] != pixel{} }).Controls[name]
	x, y := float64(at[0]), float64(at[1])
	b.must(chromedp.Do(b.ctx, chromedp.MouseEvent(chromedp.MouseMoved, x, y)))
	b.sight("the pointer", func(s sighting) bool { return s.Pointer == at })
	b.must(chromedp.Do(b.ctx, chromedp.MouseClickXY(x, y)))
}

func (b *tab) read(text string) {
	b.t.Helper()
	b.sight(text, func(s sighting) bool {
		return slices.ContainsFunc(s.Texts, func(line string) bool { return strings.HasPrefix(line, text) })
	})
}

// Silence would count for the bot's and the window's world, so only two clicks make the page's win.
func TestAWindowAndAPageVoteWithRealClicks(t *testing.T) {
	h, address := host(t, "--bot normal --name Ann --players 3", "GOFLAGS=-tags=e2e")
	page := openTab(t, "about:blank")
	downloaded := page.allowDownloads()
	page.must(chromedp.Do(page.ctx, chromedp.Navigate("http://"+address+"/?name=Web&inject-desync=20")))
	page.sight("the lobby", func(s sighting) bool { return s.Controls["Ready"] != pixel{} })
	window := openScreen(t, "join "+address+" --name Bo")
	window.click("Ready")
	page.read("Bo")
	page.click("Ready")

	window.read("The games differ from tick 20 ")
	window.click("World B/Vote")
	page.click("World B/Vote")
	h.awaitLog("in sync, with the world of Web")
	window.read("Back in sync")
	page.click("Download")
	got := answer(t, "desync diff "+downloaded(".zip"))
	if got["field"] != "health" || !strings.HasSuffix(fmt.Sprint(got["b"]), "js/wasm") {
		t.Errorf("the diff says %v", got)
	}
	window.until("the match to go on", func() bool { return window.seen.Tick > 50 })
	if strings.Count(h.stderr.String(), "desync at tick") != 1 {
		t.Error("the recovery did not last")
	}
}
