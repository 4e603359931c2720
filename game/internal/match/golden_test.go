package match

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

var update = flag.Bool("update", false, "make the golden record anew, if sim.Version was raised or the file is absent")

const (
	goldenPath = "testdata/golden.ackack"
	remake     = "go test ./game/internal/match -run Golden -update"
)

func openFile(t *testing.T, path string) (*record.Match, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	rec, err := record.Open(record.Read(data))
	if err != nil || rec.Damage != nil {
		t.Fatalf("%s does not open whole (%v). Changed bytes need a new format number, and a reader for the old one",
			path, err)
	}
	return rec, nil
}

func store(t *testing.T, path string, data []byte) {
	check(t, os.MkdirAll(filepath.Dir(path), 0o750))
	check(t, os.WriteFile(path, data, 0o600))
}

// The golden record carries its own rules, map and commands, so only a change to the simulation itself fails it.
func TestTheGoldenRecordIsExact(t *testing.T) {
	rec, err := openFile(t, goldenPath)
	if *update {
		if err == nil && rec.SimVersion >= sim.Version {
			t.Fatalf("the golden record is of simulation %d already: raise sim.Version first", rec.SimVersion)
		}
		store(t, goldenPath, playGolden(t))
		rec, err = openFile(t, goldenPath)
	}
	check(t, err)
	if rec.SimVersion != sim.Version {
		t.Fatalf("the golden record is of simulation %d, and this is %d: run %s", rec.SimVersion, sim.Version, remake)
	}
	if drift := playThrough(t, rec).Drift(); drift.Differed > 0 {
		t.Errorf("the simulation behaves differently by tick %d. If that is meant, raise sim.Version and run %s",
			drift.First, remake)
	}
}

// playGolden is a match of two against two. One seat also
// gives random commands, of the kinds that computers never do too.
func playGolden(t *testing.T) []byte {
	const length = 12 * 60 * fixed.Second
	c := computers(1, ai.Hard, ai.Hard, ai.Hard, ai.Hard)
	var err error
	c.Setup.Map, err = maps.ForSeats(4)
	check(t, err)
	c.Bot, c.Setup.Seats[0].Computer = ai.Hard, false
	c.Setup.Seats[2].Team, c.Setup.Seats[3].Team = 0, 1
	tp, random := solo(t, c), fixed.Rand(1)
	var f view.Frame
	for tick := 2 * snapshotEvery; tick < length && !tp.game.ended(); tick += 2 * fixed.Second {
		tp.playTo(tick).Frame(0, &f)
		check(t, tp.Submit(tp.now, randomCommand(&random, &f, c.Setup.Rules)))
	}
	return tp.leave()
}

func randomCommand(random *fixed.Rand, f *view.Frame, r *rules.Rules) order.Command {
	below := func(n int) int { return int(random.Next() % uint64(n)) }
	anyUnit := func() view.Unit { return f.Units[below(len(f.Units))] }
	c := order.Command{
		Kind:  order.Move + order.Kind(below(int(order.Kinds-order.Move))),
		Queue: below(2) == 0, Line: below(2) == 0, On: below(3) == 0,
		Pos: anyUnit().Pos, End: anyUnit().Pos, Radius: fixed.Dist(below(2)*6) * fixed.Cell, Target: anyUnit().ID,
		Type: anyUnit().Type, Count: int32(below(4) - 1), To: 2, Amount: rules.Resources{Mass: 20 * rules.Whole},
		Bends: []fixed.Vec{anyUnit().Pos}, Door: grid.Side(below(5)),
		Stance: order.Stance(below(int(order.Stances))), Class: order.Class(below(int(order.Classes))),
	}
	for range 12 {
		if u := anyUnit(); u.Owner == f.Seat && u.Type != r.Commander {
			c.Units = append(c.Units, u.ID)
		}
	}
	if c.Kind == order.Resign {
		c.Kind = order.Stop
	}
	if c.Kind == order.Retreat {
		c.Count *= 40
	}
	return c
}

// These records stay for good, however the game changes. Once the simulation has,
// they are real records of an older one, whose snapshots lack its newer fields.
func TestARecordOfEachFormatStillPlaysAndGoesOn(t *testing.T) {
	for format := 1; format <= record.Format; format++ {
		path := fmt.Sprintf("testdata/format-%d.ackack", format)
		rec, err := openFile(t, path)
		if *update && format == record.Format && errors.Is(err, fs.ErrNotExist) {
			tp := solo(t, client.Config{Setup: field("Ann", ""), Bot: ai.Hard}).playTo(900)
			check(t, tp.Do(tp.now, client.NoteCamera{Zoom: 32_000}))
			check(t, tp.Do(tp.now, client.NoteGroups{Units: [][]order.UnitID{nil, {commander(tp.Core, 0).ID}}}))
			store(t, path, tp.playTo(2500).leave())
			rec, err = openFile(t, path)
		}
		check(t, err)

		notes := rec.Notes(0, rec.Last())
		camera, groups := notes.Camera, notes.Groups
		if rec.Format != format || rec.Last() != 2500 || lang.Message(rec.Setup.Label(0)) != "Ann" || rec.Commands[1] == 0 ||
			camera.Zoom != 32_000 || len(groups.Units[1]) != 1 {
			t.Errorf("%s is read as %d ticks of %v, with %+v and %+v", path, rec.Last(), rec.Setup.Seats, camera, groups)
		}
		if p := playThrough(t, rec); p.Tick() != rec.Last() || rec.SimVersion == sim.Version && p.Drift().Differed > 0 {
			t.Errorf("%s plays to tick %d, with %+v", path, p.Tick(), p.Drift())
		}
		on := solo(t, resume(t, rec, rec.Last())).playTo(2600)
		if commander(on.Core, 0).ID != groups.Units[1][0] {
			t.Errorf("%s goes on without its commander", path)
		}
		requireExact(t, open(t, on.leave()), 2600)
	}
}
