//go:build e2e && linux

package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/ackack-rts/ackack/maps"
)

func TestAMapDroppedOnThePageOpensWithItsTileset(t *testing.T) {
	onlyIfLong(t)
	dir := t.TempDir()
	files := []string{filepath.Join(dir, "Dropped Valley.tmx"), filepath.Join(dir, "own.tsx")}
	writeText(t, files[0], strings.Replace(string(maps.Template()), "ackack.tsx", `..\tiles\Own.tsx`, 1))
	writeText(t, files[1], `<tileset objectalignment="center">
		<tile id="0"><properties><property name="terrain" value="ground"/></properties></tile>
		<tile id="1"><properties><property name="terrain" value="shallows"/></properties></tile>
		<tile id="2"><properties><property name="terrain" value="water"/></properties></tile>
		<tile id="4"><properties><property name="terrain" value="rock"/></properties></tile>
		<tile id="5"><properties><property name="terrain" value="forest"/></properties></tile>
		<tile id="8" type="start"/><tile id="9" type="mass"/></tileset>`)

	_, address := host(t, "--bot normal", "GOFLAGS=-tags=e2e")
	page := openTab(t, "http://"+address+"/")
	shows := func(text string) {
		await(t, text, func() bool { return strings.Contains(evaluate[string](page, `window.ackackProbe ?? ""`), text) })
	}
	shows(`"Join a game"`)
	page.click("Back")
	shows(`"Skirmish"`)
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: files, DragOperationsMask: 1}
		_, err := chromedp.Call(
			page.ctx,
			input.DispatchDragEvent,
			input.DispatchDragEventParams{Type: step, X: 600, Y: 300, Data: data},
		)
		page.must(err)
	}
	shows("Dropped Valley")
}
