//go:build e2e && linux

package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// strike presses keys in order, as named in the page's events, and lets them go. A letter types unless Control is
// before it.
func (b *tab) strike(keys ...string) {
	b.t.Helper()
	for _, kind := range []input.DispatchKeyEventType{"keyDown", "keyUp"} {
		for _, key := range keys {
			event := input.DispatchKeyEventParams{Type: kind, Code: key, Key: key}
			event.WindowsVirtualKeyCode = map[string]int64{"Control": 17, "Backspace": 8, "ArrowLeft": 37}[key]
			switch {
			case key == "Control":
				event.Code = "ControlLeft"
			case len(key) == 1:
				event.Code, event.WindowsVirtualKeyCode = "Key"+strings.ToUpper(key), int64(strings.ToUpper(key)[0])
			}
			if keys[0] == "Control" {
				event.Modifiers = int64(chromedp.ModifierCtrl)
			} else if len(key) == 1 && kind == "keyDown" {
				event.Text = key
			}
			_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, event)
			b.must(err)
		}
		before := b.sight("a frame", func(sighting) bool { return true }).Now
		b.sight("the next frame", func(s sighting) bool { return s.Now > before })
	}
}

func TestAPageOnPlainHTTPTakesAnInputMethodAndTheClipboard(t *testing.T) {
	onlyIfLong(t)
	_, address := host(t, "--bot normal", "GOFLAGS=-tags=e2e")
	page := openTab(t, "http://"+address+"/")
	shows := func(want string) {
		t.Helper()
		var last []string
		page.sight(want, func(s sighting) bool {
			if !slices.Equal(s.Texts, last) {
				last = s.Texts
				t.Logf("awaiting %q, the page begins %q", want, last[:min(len(last), 4)])
			}
			return slices.Contains(s.Texts, want)
		})
	}
	fetchedFont := func() bool {
		return evaluate[bool](page, `performance.getEntriesByType("resource").some(r => r.name.includes("glyphs"))`)
	}
	page.click("Back")
	page.click("Settings")
	page.click("Name")
	page.strike("Control", "a")
	page.strike("a", "b", "c")
	shows("abc")
	page.strike("Backspace")
	page.strike("ArrowLeft")
	shows("ab")
	if fetchedFont() {
		t.Error("the fallback font was fetched before it was needed")
	}

	_, err := chromedp.Call(
		page.ctx,
		input.ImeSetComposition,
		input.ImeSetCompositionParams{Text: "にほん", SelectionStart: 3, SelectionEnd: 3},
	)
	page.must(err)
	shows("aにほんb")
	_, err = chromedp.Call(page.ctx, input.InsertText, input.InsertTextParams{Text: "日本"})
	page.must(err)
	shows("a日本b")
	await(t, "the font", fetchedFont)

	page.strike("Control", "a")
	page.strike("Control", "x")
	shows("What the others will see")
	page.strike("Control", "v")
	page.strike("Control", "v")
	shows("a日本ba日本b")
	page.click("Done")
	await(
		t,
		"the canvas to have the keys again",
		func() bool { return evaluate[string](page, "document.activeElement.tagName") == "CANVAS" },
	)
}
