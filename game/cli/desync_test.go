//go:build !js

package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
)

// savedDesync has three peers, of which the last goes wrong in the first tick.
func savedDesync(t *testing.T, id uint64, version string) desync.Saved {
	t.Helper()
	terrain, err := maps.ForSeats(3)
	if err != nil {
		t.Fatal(err)
	}
	m := &desync.Match{ID: id << 32, Version: version, Names: []string{"Ann", "Bo", "Cy"}, Rules: assets.Rules(), Map: terrain}
	in := &desync.Incident{Match: m, Tick: 1}
	for seat := range order.Seat(3) {
		world, err := sim.New(m.Rules, m.Map, sim.Setup{Teams: []order.Team{0, 1, 2}})
		if err != nil {
			t.Fatal(err)
		}
		var trail desync.Trail
		trail.Keep(&play.Game{World: world}, play.Turn{})
		trail.Confirm()
		if world.Step(nil); seat == 2 {
			world.Corrupt()
		}
		trail.Keep(&play.Game{World: world}, play.Turn{})
		in = in.With(trail.Report(seat))
	}
	saved, err := in.Save(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func TestDesyncDiffNamesTheFieldAndTheSoundSideFromTwoFilesOrOne(t *testing.T) {
	saved := savedDesync(t, 1, match.Version())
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
		got := execute(t, "desync diff --json", c.files...).result(t, 0)
		if got["tick"] != 1.0 || got["entity"] != c.entity || got["field"] != c.field || got["agrees_with"] != c.with {
			t.Errorf("%v gave %v", c.files, got)
		}
	}
}

func TestDesyncDiffSaysWhatIsWrongWithItsFiles(t *testing.T) {
	saved, dir := savedDesync(t, 1, match.Version()), t.TempDir()
	data, err := os.ReadFile(saved.Each[2])
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "cut"), data[:len(data)/2], 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	for want, second := range map[string][]string{
		"different matches":                         {savedDesync(t, 2, match.Version()).Each[2]},
		"different versions":                        {savedDesync(t, 1, "an old one").Each[2]},
		"cut: it is a desync report that is cut":    {filepath.Join(dir, "cut")},
		"desync.go: it is not a desync report":      {"desync.go"},
		"cannot open " + filepath.Join(dir, "none"): {filepath.Join(dir, "none")},
		"holds only the report of Ann":              nil,
	} {
		o := execute(t, "desync diff", append([]string{saved.Each[0]}, second...)...)
		if o.status != 1 || !strings.Contains(o.stderr, want) || strings.Count(o.stderr, "\n") != 1 {
			t.Errorf("got %+v, want %q", o, want)
		}
	}
}
