package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestABattleOfAThousandNeverClipsAndAnAlertStandsOut(t *testing.T) {
	battle, err := recordBattle(15)
	if err != nil {
		t.Fatal(err)
	}
	got := measure(battle.samples)
	t.Logf("%d shots: %v", battle.shots, got)
	if battle.shots < 1000 || got.battle < -22 {
		t.Error("the battle is too quiet to show anything")
	}
	if !(got.peak <= -1) {
		t.Error("the peak is less than 1 dB from clipping")
	}
	if got.alertOverall < 0 || got.alertInBand < 10 {
		t.Error("the alert must be louder than the battle was, and by 10 dB in its band")
	}
}

func TestWAVFilesAreSixteenBitPCM(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.wav")
	if err := writeWAV(path, 2, []float32{1, -1}); err != nil {
		t.Fatal(err)
	}
	want := "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00" +
		"\x44\xac\x00\x00\x10\xb1\x02\x00\x04\x00\x10\x00data\x04\x00\x00\x00\xff\x7f\x01\x80"
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, []byte(want)) {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}
