package rehearsal

import (
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestARehearsalHasWhatAMatchHas(t *testing.T) {
	seen := map[string]bool{}
	err := play(assets.Rules(), func(f *view.Frame) {
		for what, count := range map[string]int{"orders": len(f.Orders), "production": len(f.Batches), "shots": len(f.Shots), "wrecks": len(f.Wrecks)} {
			seen[what] = seen[what] || count > 0
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	for what, happened := range seen {
		if !happened {
			t.Errorf("it has no %s", what)
		}
	}
}
