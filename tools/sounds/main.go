// Sounds writes the game's sound to WAV files, to listen to and to look at: each
// sound by itself, some minutes of music, and a simulated battle with an alert.
//
//	go run ./tools/sounds -out DIR
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/render/speaker"
)

const (
	musicSeconds  = 300
	battleSeconds = 40
)

func main() {
	out := flag.String("out", "", "the folder to write to")
	flag.Parse()
	if *out == "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*out); err != nil {
		fmt.Fprintln(os.Stderr, "sounds:", err)
		os.Exit(1)
	}
}

func run(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var first [sound.Count]sound.Take
	sound.Bake(func(take sound.Take) {
		if first[take.ID].Samples == nil {
			first[take.ID] = take
		}
	})
	for _, take := range first {
		if err := writeWAV(filepath.Join(dir, take.Name+".wav"), 1, take.Samples); err != nil {
			return err
		}
	}
	music := make([]float32, 2*musicSeconds*sound.Rate)
	speaker.NewMixer(1).Mix(music)
	if err := writeWAV(filepath.Join(dir, "music.wav"), 2, music); err != nil {
		return err
	}
	battle, err := recordBattle(battleSeconds)
	if err != nil {
		return err
	}
	fmt.Printf("%d units, %d shots: %v\n", battleUnits, battle.shots, measure(battle.samples))
	return writeWAV(filepath.Join(dir, "battle.wav"), 2, battle.samples)
}
