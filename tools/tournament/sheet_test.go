package main

import (
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
)

func TestPanelsFillOneSheetAfterAnother(t *testing.T) {
	match := duel(t, "easy,easy", 2*minute)
	match.sheets = sheets{folder: filepath.Join(t.TempDir(), "new"), from: minute, every: 2 * fixed.Second}
	if _, err := match.play(3); err != nil {
		t.Fatal(err)
	}
	for name, rows := range map[string]int{"3-1.png": panelsHigh, "3-2.png": 2} { // of 31 panels
		file, err := os.Open(filepath.Join(match.sheets.folder, name))
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		picture, err := png.DecodeConfig(file)
		if err != nil || picture.Width/panelSide != panelsWide || picture.Height/panelSide != rows {
			t.Errorf("%s: got %+v, %v", name, picture, err)
		}
	}
}
