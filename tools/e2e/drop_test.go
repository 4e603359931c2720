//go:build e2e && linux

package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/ackack-rts/ackack/assets"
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

	dropOnTheTitle(t, files...).read("Dropped Valley")
}

func TestASceneDroppedOnThePagePlaysByTheRulesThatCameWithIt(t *testing.T) {
	onlyIfLong(t)
	dir := t.TempDir()
	files := []string{filepath.Join(dir, "duel.toml"), filepath.Join(dir, "tough.toml")}
	writeText(t, files[0], `size = [32, 32]
		rules = "tough.toml"
		seconds = 8
		units = [
			{ name = "ours", type = "tank", at = [10, 16] },
			{ name = "theirs", seat = 1, type = "tank", at = [14, 16], health = 1, hold_fire = true },
		]
		expect = [{ units = "ours", health = 301 }, { units = "theirs", alive = 0 }]`)
	writeText(t, files[1], strings.Replace(assets.RulesText(), "health = 300", "health = 301", 1))

	dropOnTheTitle(t, files...).read("duel.toml: 2 of 2 expectations held")
}

// dropOnTheTitle opens a host's page, and drops files on its title screen.
func dropOnTheTitle(t *testing.T, files ...string) *tab {
	t.Helper()
	_, address := host(t, "--bot normal", "GOFLAGS=-tags=e2e")
	page := openTab(t, "http://"+address+"/")
	page.read("Join a game")
	page.click("Back")
	page.read("Skirmish")
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: files, DragOperationsMask: 1}
		_, err := chromedp.Call(
			page.ctx,
			input.DispatchDragEvent,
			input.DispatchDragEventParams{Type: step, X: 600, Y: 300, Data: data},
		)
		page.must(err)
	}
	return page
}
