//go:build e2e && linux

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWindowSettingsLanguageAndCameraDoNotReachTheWorld(t *testing.T) {
	const ticks = 300
	dir := t.TempDir()
	settings := "name = \"Işıl\"\nvolume = 0\ninterface_scale = 80\nedge_scroll = false\nhints = false\n"
	if err := os.WriteFile(filepath.Join(dir, "settings.toml"), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	h, address := host(t, "--bot hard --players 3 --ai hard --max-ticks 300 --speed 0.25")
	plain := openScreen(t, "join "+address+" --json")
	other := openScreenOf(
		t,
		"1100x640",
		"join "+address+" --json --data-dir "+dir,
		"LC_ALL=tr_TR.UTF-8",
		"LANGUAGE=tr",
		"TZ=Asia/Kathmandu",
	)
	plain.read("Işıl has joined") // Ready agrees to the seats as they are, so they must have settled
	plain.click("Ready")
	other.click("Ready")

	// One stays at home. The other looks at the whole map, and gives an order from there.
	other.have(1, "commander")
	other.do("key F9")
	other.read("Paused")
	other.point(pixel{500, 250})
	other.do("click --repeat 12 --delay 10 5")
	other.clickAt(right, other.seen.Starts[0])
	for range 6 { // it began slowly, so as not to be over before a slow machine has done all this
		other.do("key equal")
	}
	other.click("Resume")
	requireEqualEnds(t, ticks, h.result(0), plain.result(0), other.result(0))
}
