//go:build e2e && linux

package e2e

import (
	"slices"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/ackack-rts/ackack/assets/web"
)

func TestAPhonesBlueprintSurvivesAReload(t *testing.T) {
	onlyIfLong(t)
	t.Setenv("GOFLAGS", "-tags=e2e")
	link, _ := staticHost(t, must(web.Build(t.Context(), web.FindSource())))
	s := openSlate(t, link+"?skirmish&map=cinder-pit&ai=easy&seed=1&speed=4", 667, 375, 1)
	s.tap("Pause", "Hide hints")
	home := s.have(1, "commander")[0].At
	s.tap("build generator", "Row, grid or outline")
	s.trace(s.off(home, 90, -50), s.off(home, 124, -16))
	s.tap("Build here", "More orders", "Save a blueprint")
	s.until(`Object.keys(localStorage).some(name => name.startsWith("ackack/blueprints/4-generator-"))`)

	asked := chromedp.Events(s.ctx, page.JavascriptDialogOpening)
	go func() { // the page may ask whether to leave the match
		for _, err := range asked {
			if err == nil {
				_, _ = chromedp.Call(s.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
			}
			return
		}
	}()
	evaluate[int](s.tab, `localStorage["ackack/blueprints/bad.toml"] = "version = 1\nname = 5";
		window.stale = true; setTimeout(() => location.reload())`)
	s.until("!window.stale")
	s.read("A blueprint is broken (line 2: name must be text")
	s.tap("OK", "Pause", "Lay a blueprint")
	s.until(`"ackack/blueprints/bad.toml.broken-1" in localStorage`)
	s.tapAt(s.off(s.have(1, "commander")[0].At, 107, -45))
	s.sight("its draft", func(seen sighting) bool { return slices.Contains(seen.Texts, "4 × Generator: 4 buildings") })
	s.tap("Build here", "Resume")
	s.have(4, "generator")
}
