//go:build e2e && linux

package e2e

import (
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// ctrl is that modifier in the DevTools protocol.
const ctrl = 2

// strike presses a key that types text, if that is not empty, and lets it go.
func (b *tab) strike(code, key, text string, number int64, modifiers int64) {
	b.t.Helper()
	event := input.DispatchKeyEventParams{Type: "keyDown", Code: code, Key: key, Text: text, WindowsVirtualKeyCode: number, Modifiers: modifiers}
	for range 2 {
		_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, event)
		b.must(err)
		before := b.sight("a frame", func(sighting) bool { return true }).Now
		b.sight("the next frame", func(s sighting) bool { return s.Now > before })
		event.Type, event.Text = "keyUp", ""
	}
}

func TestAPageOnPlainHTTPTakesAnInputMethodAndTheClipboard(t *testing.T) {
	onlyIfLong(t)
	_, address := host(t, "--bot normal", "GOFLAGS=-tags=e2e")
	page := openTab(t, "http://"+address+"/")
	shows := func(want string) {
		t.Helper()
		t.Log("awaiting", want)
		page.sight(want, func(s sighting) bool { return slices.Contains(s.Texts, want) })
	}
	fetchedFont := func() bool {
		return evaluate[bool](page, `performance.getEntriesByType("resource").some(r => r.name.includes("glyphs"))`)
	}
	page.click("Settings")
	page.click("Name")
	page.strike("KeyA", "a", "", 'A', ctrl)
	for _, letter := range "ABC" {
		page.strike("Key"+string(letter), string(letter+' '), string(letter+' '), int64(letter), 0)
	}
	shows("abc")
	page.strike("Backspace", "Backspace", "", 8, 0)
	page.strike("ArrowLeft", "ArrowLeft", "", 37, 0)
	shows("ab")
	if fetchedFont() {
		t.Error("the fallback font was fetched before it was needed")
	}

	_, err := chromedp.Call(page.ctx, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "にほん", SelectionStart: 3, SelectionEnd: 3})
	page.must(err)
	shows("aにほんb")
	_, err = chromedp.Call(page.ctx, input.InsertText, input.InsertTextParams{Text: "日本"})
	page.must(err)
	shows("a日本b")
	await(t, "the font", fetchedFont)

	page.strike("KeyA", "a", "", 'A', ctrl)
	page.strike("KeyX", "x", "", 'X', ctrl)
	shows("What the others will see")
	page.strike("KeyV", "v", "", 'V', ctrl)
	page.strike("KeyV", "v", "", 'V', ctrl)
	shows("a日本ba日本b")
	page.click("Done")
	await(t, "the canvas to have the keys again", func() bool { return evaluate[string](page, "document.activeElement.tagName") == "CANVAS" })
}
