//go:build !js

package store

import (
	"testing"
)

func TestAPlacementIsKeptAndAUselessOneIgnored(t *testing.T) {
	dir := t.TempDir()
	s, _, _ := Open(dir)
	want := Placement{Monitor: "DP-2", Nth: 1, X: -3, Y: 40, Width: 1200, Height: 700, Maximised: true}
	if err := s.KeepPlacement(want); err != nil || s.Placement() != want {
		t.Errorf("got %+v, %v, want %+v", s.Placement(), err, want)
	}
	for _, text := range []string{
		"", "\x00\xff", "version = 1\nwidth = -5\nheight = 600", "version = 2\nwidth = 800\nheight = 600",
		"version = 1\nwidth = 'wide'",
	} {
		put(t, dir, placementName, text)
		if got := s.Placement(); got != (Placement{}) {
			t.Errorf("%q gave %+v", text, got)
		}
	}
}
