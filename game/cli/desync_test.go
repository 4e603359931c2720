//go:build !js

package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
)

type savedFiles struct {
	Each []string
	All  string
}

// savedDesync has three peers, of which the last goes wrong in the first tick.
func savedDesync(t *testing.T, id uint64, version string) (saved savedFiles) {
	t.Helper()
	terrain, err := maps.ForSeats(3)
	if err != nil {
		t.Fatal(err)
	}
	names := []string{"Ann", "Bo", "Cy"}
	m := &desync.Match{ID: id << 32, Version: version, Names: names, Rules: assets.Rules(), Map: terrain}
	in := &desync.Incident{Match: m, Tick: 1}
	for seat := range order.Seat(3) {
		world, err := sim.New(m.Rules, m.Map, sim.Setup{Teams: []order.Team{0, 1, 2}})
		if err != nil {
			t.Fatal(err)
		}
		var trail desync.Trail
		trail.Keep(&play.Game{World: world}, play.Turn{})
		trail.Confirm()
		world.Step(nil)
		if seat == 2 {
			world.Corrupt()
		}
		trail.Keep(&play.Game{World: world}, play.Turn{})
		in = in.With(trail.Report(seat))
	}
	each, all, err := in.Files()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, f := range append(each, all) {
		saved.Each = append(saved.Each, filepath.Join(dir, f.Name))
		if err := os.WriteFile(filepath.Join(dir, f.Name), f.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return savedFiles{saved.Each[:len(each)], saved.Each[len(each)]}
}

func TestDesyncDiffNamesTheFieldAndTheSoundSideFromTwoFilesOrOne(t *testing.T) {
	saved := savedDesync(t, 1, setup.Version())
	for _, c := range []struct {
		files               []string
		entity, field, with string
	}{
		{[]string{saved.Each[0], saved.Each[2]}, "commander 0", "health", "a"},
		{[]string{saved.Each[2], saved.Each[1]}, "commander 0", "health", "b"},
		{[]string{saved.All}, "commander 0", "health", "a"},
		{[]string{saved.All, saved.All}, "commander 0", "health", "a"},
		{[]string{saved.Each[0], saved.Each[1]}, "", "", "both"},
	} {
		got := resultOf(t, "desync diff", c.files...)
		got.expect(t, object{"tick": 1.0, "entity": c.entity, "field": c.field, "agrees_with": c.with})
	}
}

func TestDesyncDiffSaysWhatIsWrongWithItsFiles(t *testing.T) {
	saved := savedDesync(t, 1, setup.Version())
	data, err := os.ReadFile(saved.Each[2])
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	putFile(t, filepath.Join(dir, "cut"), data[:len(data)/2])
	for want, second := range map[string][]string{
		"different matches":                         {savedDesync(t, 2, setup.Version()).Each[2]},
		"different versions":                        {savedDesync(t, 1, "an old one").Each[2]},
		"cut: it is a desync report that is cut":    {filepath.Join(dir, "cut")},
		"desync.go: it is not a desync report":      {"desync.go"},
		"cannot open " + filepath.Join(dir, "none"): {filepath.Join(dir, "none")},
		"holds only the report of Ann":              nil,
	} {
		execute(t, "desync diff", append([]string{saved.Each[0]}, second...)...).expectLine(t, 1, want)
	}
}
