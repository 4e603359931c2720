//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"github.com/ackack-rts/ackack/assets/web"
)

// BenchmarkBattleInChromium runs "bench battle" in a page's worker, which has only a wall clock.
func BenchmarkBattleInChromium(b *testing.B) {
	link, _ := staticHost(b, must(web.Build(b.Context(), web.FindSource())))
	for _, units := range []int{2000, 8000} {
		b.Run(fmt.Sprint("units=", units), func(b *testing.B) {
			for b.Loop() {
				page := openTab(b, fmt.Sprint(link, "?bench&units=", units))
				before := page.threadSeconds() // the first reading starts the count
				page.result(0)
				var got struct {
					PerSecond float64 `json:"cpu_ms_per_game_s"`
				}
				must(0, json.Unmarshal([]byte(evaluate[string](page, "ackack.output")), &got))
				b.ReportMetric(got.PerSecond, "ms/game-s")
				b.ReportMetric((page.threadSeconds()-before)*1000, "page-thread-ms")
			}
		})
	}
}

// BenchmarkAHiddenTabInALargeBattle has a person's page play 8,000 tanks against a desktop. Hidden, it draws
// nothing, so all that its own thread then spends is what the match costs it.
func BenchmarkAHiddenTabInALargeBattle(b *testing.B) {
	const away = 40 * time.Second
	saved := filepath.Join(b.TempDir(), "battle.ackack")
	ackack(b, "bench battle --json --save "+saved).result(0)
	for b.Loop() {
		_, address := host(b, "--bot easy --players 2 --from "+saved, "GOFLAGS=-tags=e2e")
		page := openTab(b, "about:blank")
		page.resize(480, 300, 1)
		page.visit("http://"+address+"/?name=Web", "")
		page.threadSeconds()
		page.click("Ready")
		page.sight("the match", func(s sighting) bool { return s.Tick > 20 })
		page.hide()
		left := page.sight("the last frame", func(sighting) bool { return true })
		began, spent := time.Now(), page.threadSeconds()
		time.Sleep(away)
		b.ReportMetric((page.threadSeconds()-spent)*1000/away.Seconds(), "page-thread-ms/s")
		page.show()
		back := page.sight("a new frame", func(s sighting) bool { return s.Tick > left.Tick+40 })
		b.ReportMetric(float64(back.Tick-left.Tick)/time.Since(began).Seconds(), "ticks/s")
	}
}

// threadSeconds is the processor time of the page's own thread.
func (b *tab) threadSeconds() float64 {
	must(chromedp.Call(b.ctx, performance.Enable, performance.EnableParams{}))
	for _, metric := range must(chromedp.Call(b.ctx, performance.GetMetrics, cdp.Empty{})).Metrics {
		if metric.Name == "ThreadTime" {
			return metric.Value
		}
	}
	b.t.Fatal("Chromium does not tell its thread's time")
	return 0
}
