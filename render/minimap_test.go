package render

import "testing"

func TestTheMinimapFollowsATickInTheNextFrameUnlessEachHasOne(t *testing.T) {
	// A letter for each drawn frame: t takes in a tick, and m redraws the minimap.
	for ticks, want := range map[string]string{"t...t...": ".m...m..", "tttt..": ".mmm..", "t.tt.t.": ".m.m..m"} {
		var m minimap
		got := ""
		for _, frame := range ticks {
			if frame == 't' {
				m.advance()
			}
			if m.due() {
				got, m.stale = got+"m", false
			} else {
				got += "."
			}
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", ticks, got, want)
		}
	}
}
