package art

import (
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/rules"
)

func bake(r *rules.Rules) *Atlas {
	for baker := NewBaker(r); ; {
		if atlas := baker.Step(); atlas != nil {
			return atlas
		}
	}
}

func BenchmarkBake(b *testing.B) {
	r := assets.Rules()
	for b.Loop() {
		b.ReportMetric(float64(bake(r).Sheets[Colour].Rect.Dy()), "rows")
	}
}
