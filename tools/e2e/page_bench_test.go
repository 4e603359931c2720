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

// stampYields puts each time that the program stands aside into the trace.
const stampYields = `{
	const post = MessagePort.prototype.postMessage;
	MessagePort.prototype.postMessage = function (message) { console.timeStamp(); post.call(this, message); };
}`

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
				page.resize(1280, 720, 1) // or the new window does so later, in a call that is not the battle's
				holds := page.traceHolds(func() {
					page.visit(fmt.Sprint(link, "?bench&units=", units), stampYields)
					b.Log(page.result(0).Checksum)
				})
				var total float64
				for _, hold := range holds {
					total += hold
				}
				b.ReportMetric(total/60, "cpu-ms/game-s")
				slices.Sort(holds)
				b.ReportMetric(slices.Max(holds), "hold-ms-max")
				b.ReportMetric(holds[len(holds)*99/100], "hold-ms-p99")
			}
		})
	}
}

// traceHolds returns the milliseconds of each call from the page into the program, from the
// first time that it yields to the last. The battle does so before its first tick, and after its last.
func (b *tab) traceHolds(during func()) (holds []float64) {
	b.t.Helper()
	type span struct {
		Name          string
		Ts, Dur, Tdur float64 // microseconds: its start, its length, and the thread's time in it
	}
	var calls []span
	var yields []float64
	complete := make(chan bool)
	b.must(chromedp.Listen(b.ctx, func(event any) {
		switch e := event.(type) {
		case *tracing.EventDataCollected:
			for _, raw := range e.Value {
				switch s := (span{}); {
				case json.Unmarshal(raw, &s) != nil:
				case s.Name == "FunctionCall":
					calls = append(calls, s)
				case s.Name == "TimeStamp":
					yields = append(yields, s.Ts)
				}
			}
		case *tracing.EventTracingComplete:
			complete <- !e.DataLossOccurred
		}
	}))
	must(chromedp.Call(b.ctx, tracing.Start, tracing.StartParams{TraceConfig: &tracing.TraceConfig{IncludedCategories: []string{"devtools.timeline"}}}))
	during()
	must(chromedp.Call(b.ctx, tracing.End, cdp.Empty{}))
	if !<-complete || len(yields) < 2 {
		b.t.Fatal("the trace is not complete")
	}
	from, to := slices.Min(yields), slices.Max(yields)
	for _, call := range calls {
		if call.Ts > from && call.Ts <= to {
			holds = append(holds, cmp.Or(call.Tdur, call.Dur)/1000)
		}
	}
	return holds
}
