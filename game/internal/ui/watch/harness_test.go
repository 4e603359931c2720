package watch_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/client/engine"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/replay"
	"github.com/ackack-rts/ackack/game/internal/ui/scores"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// match is 25 seconds of computers that give no commands, out of each other's sight. Each has as many tanks as
// its number, and a factory that makes more.
// An ambush is so many of the last seat's heavy tanks, beside the third commander.
func match(t *testing.T, teams []order.Team, ambush int32) client.Config {
	s := setup.Match{Rules: assets.Rules(), Map: grid.New(160, 96), MaxTicks: 250}
	start := func(seat int) grid.Cell { return grid.Cell{X: 16 + int32(seat%4)*40, Y: 14 + int32(seat/4)*60} }
	for seat, team := range teams {
		s.Map.Starts = append(s.Map.Starts, start(seat).Corner())
		s.Seats = append(s.Seats, setup.Seat{Team: team, Colour: uint8(seat), Computer: true, Level: ai.Normal})
	}
	apptest.Stage(t, &s, func(w apptest.World) {
		place := func(seat int, key string, near int, x, y int32) order.UnitID {
			return w.Put(order.Seat(seat), key, grid.Cell{X: start(near).X + x, Y: start(near).Y + y}.Corner())
		}
		for seat := range teams {
			factory := place(seat, "land_factory", seat, 0, -8)
			produce := order.Command{Kind: order.Produce, Units: []order.UnitID{factory}, Type: s.Rules.Find("tank"), Count: 7}
			s.Pending = append(s.Pending, order.Issued{Seat: order.Seat(seat), Command: produce})
			for i := range int32(seat + 1) {
				place(seat, "tank", seat, i%4*2-3, 5+i/4*2)
			}
		}
		for i := range ambush {
			place(len(teams)-1, "heavy_tank", 2, 6+i/5*3, i%5*3-9)
		}
	})
	return client.Config{Setup: s, Practice: true}
}

func recorded(t *testing.T, c client.Config) *record.Match {
	dir := t.TempDir()
	path := filepath.Join(dir, "match.ackack")
	c.Headless, c.HurryTo = true, c.Setup.MaxTicks
	sink := library.Open(dir).Destination(path, library.Automatic, func(err error) { t.Error(err) })
	m, err := engine.New().Play(c, client.Ports{Record: sink})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Send(client.Leave{})
	<-m.Done()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	rec, err := record.Open(record.Read(data))
	if err != nil {
		t.Fatal(err)
	}
	return rec
}

// user watches one match.
type user struct {
	*apptest.User
	board *board.Board
}

func newUser(t *testing.T) *user {
	u := &user{User: apptest.New(t, launch.Options{})}
	t.Cleanup(u.End)
	return u
}

// view opens a record, paused just after its start.
func (u *user) view(rec *record.Match) {
	m, err := u.Engine.Replay(rec)
	if err != nil {
		u.T.Fatal(err)
	}
	r := replay.New(u.App, rec, m)
	u.Show(r)
	u.board = r.Board
	u.Control("Minimap")
	m.Send(client.Pause(true))
	m.Send(client.Seek(3))
	u.Await("the seek", func() bool { return r.Frame().Tick == 3 })
}

func (u *user) play(c client.Config) {
	b := battle.New(u.App, battle.Plan{Config: c})
	u.Show(b)
	u.board = b.Board
	u.Control("Minimap")
	u.Await("some ticks", func() bool { return b.Frame().Tick > 2 })
}

func inViewer(t *testing.T, teams []order.Team) *user {
	u := newUser(t)
	u.view(recorded(t, match(t, teams, 0)))
	return u
}

// spectating is slow enough for no tank to be finished during a test.
func spectating(t *testing.T, teams []order.Team) *user {
	u, config := newUser(t), match(t, teams, 0)
	u.play(config)
	u.board.Send(client.SetSpeed(setup.MinSpeed))
	return u
}

func (u *user) find(owner order.Seat, key string) view.Unit {
	units, kind := u.board.Frame().Units, u.board.Setup.Rules.Find(key)
	return units[slices.IndexFunc(units, func(unit view.Unit) bool { return unit.Owner == owner && unit.Type == kind })]
}

// pick clicks a unit, from near enough for the HUD not to cover it.
func (u *user) pick(owner order.Seat, key string) {
	u.T.Helper()
	u.board.View.Camera.SetZoom(camera.MaxZoom)
	u.TapAt(u.board, &u.In.Left, u.find(owner, key).Pos)
	if len(u.board.Control.Selection()) != 1 {
		u.T.Fatalf("a click on a %s selects %v", key, u.board.Control.Selection())
	}
}

// worth is the army value of so many tanks, as it is written.
func (u *user) worth(tanks int) string {
	r := u.board.Setup.Rules
	return scores.Short(float64(r.Type(r.Find("tank")).Cost.Mass/rules.Whole) * float64(tanks))
}

func (u *user) wantInSight(unit view.Unit) {
	u.T.Helper()
	if v := u.board.View.Camera.View(); !v.Shows(camera.PlaceOf(unit.Pos), -2) || v.Zoom() < 10 {
		u.T.Errorf("the view %+v does not show %+v", v, camera.PlaceOf(unit.Pos))
	}
}
