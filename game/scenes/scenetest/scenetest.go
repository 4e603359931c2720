// Package scenetest plays scenes as Go tests.
package scenetest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/scenes"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/scene"
)

// Invariant is something that must be true of a world after every tick.
type Invariant func(*sim.World) error

// Folder plays each scene in a folder as a parallel subtest, named after its file.
func Folder(t *testing.T, dir string, invariants ...Invariant) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*.toml"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scenes in %s: %v", dir, err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".toml"), func(t *testing.T) {
			t.Parallel()
			File(t, path, invariants...)
		})
	}
}

// File plays a scene. It fails the test for each failed expectation and each warning, and if nothing is expected.
func File(t *testing.T, path string, invariants ...Invariant) {
	t.Helper()
	s, err := scenes.Open(path, scenes.Options{FindMap: maps.Open})
	if err != nil {
		t.Fatal(lang.Error(err))
	}
	for _, warning := range s.Warnings {
		t.Errorf("%s: %s", path, lang.Message(warning))
	}
	run, err := scene.Stage(s)
	if err != nil {
		t.Fatalf("%s: %s", path, lang.Error(err))
	}
	game := play.Game{World: run.World, Director: run}
	for !run.Over() {
		game.Step()
		for _, check := range invariants {
			if err := check(run.World); err != nil {
				t.Fatalf("%s: tick %d: %v", path, run.World.Tick(), err)
			}
		}
	}
	if len(run.Verdicts()) == 0 {
		t.Errorf("%s expects nothing", path)
	}
	for _, v := range run.Verdicts() {
		if !v.Held {
			t.Errorf("%s: %s", path, lang.Message(v.Message()))
		}
	}
}
