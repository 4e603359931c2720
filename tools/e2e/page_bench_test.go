//go:build e2e && linux

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"

	"github.com/ackack-rts/ackack/assets/web"
)

// BenchmarkBattleInChromium runs "bench battle" in a page. Its figures are the
// processor time of the page's thread, from Chromium's own trace, so they include
// Go's garbage collector and the compiling of each function on its first call.
// A hold is one call into the program, during which the page cannot draw.
func BenchmarkBattleInChromium(b *testing.B) {
	link, _ := staticHost(b, must(web.Build(b.Context(), web.FindSource())))
	for _, units := range []int{2000, 8000} {
		b.Run(fmt.Sprint("units=", units), func(b *testing.B) {
			for b.Loop() {
				page := openTab(b, "about:blank")
				holds := page.traceHolds(func() {
					page.visit(fmt.Sprint(link, "?bench&units=", units), "")
					b.Log(page.result(0).Checksum)
				})
				var total float64
				for _, hold := range holds {
					total += hold
				}
				b.ReportMetric(total/60, "cpu-ms/game-s")
				// The last call has no tick in it: it prints the result, and lays the page out.
				holds = slices.Sorted(slices.Values(holds[:len(holds)-1]))
				b.ReportMetric(slices.Max(holds), "hold-ms-max")
				b.ReportMetric(holds[len(holds)*99/100], "hold-ms-p99")
			}
		})
	}
}

// traceHolds returns the milliseconds of each call from the page into the program, in order.
// Its start, in which the world is loaded, is not such a call.
func (b *tab) traceHolds(during func()) (holds []float64) {
	b.t.Helper()
	type span struct {
		Name          string
		Ts, Dur, Tdur float64 // microseconds: its start, its length, and the thread's time in it
	}
	var calls []span
	complete := make(chan bool)
	b.must(chromedp.Listen(b.ctx, func(event any) {
		switch e := event.(type) {
		case *tracing.EventDataCollected:
			for _, raw := range e.Value {
				if s := (span{}); json.Unmarshal(raw, &s) == nil && s.Name == "FunctionCall" {
					calls = append(calls, s)
				}
			}
		case *tracing.EventTracingComplete:
			complete <- !e.DataLossOccurred
		}
	}))
	must(chromedp.Call(b.ctx, tracing.Start, tracing.StartParams{TraceConfig: &tracing.TraceConfig{IncludedCategories: []string{"devtools.timeline"}}}))
	during()
	must(chromedp.Call(b.ctx, tracing.End, cdp.Empty{}))
	if !<-complete || len(calls) < 2 {
		b.t.Fatal("the trace is not complete")
	}
	slices.SortFunc(calls, func(a, b span) int { return cmp.Compare(a.Ts, b.Ts) })
	for _, call := range calls {
		holds = append(holds, cmp.Or(call.Tdur, call.Dur)/1000)
	}
	return holds
}
