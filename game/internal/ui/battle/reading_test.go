package battle

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// extra is a unit that is added to a duel, at a place in cells.
type extra struct {
	seat order.Seat
	key  string
	x, y float64
}

// inTableau is a duel without fog that stands still, with some more units and wrecks.
func (u *user) inTableau(extras []extra, wrecks ...camera.Place) *Battle {
	c := apptest.Duel()
	s := &c.Setup
	s.Options.NoFog = true
	apptest.Stage(u.T, s, func(w apptest.World) {
		for _, e := range extras {
			w.Put(e.seat, e.key, camera.Place{X: e.x, Y: e.y}.Vec())
		}
		for _, at := range wrecks {
			w.PlaceWreck(s.Rules.Find("heavy_tank"), at.Vec(), 0)
		}
	})
	u.Settings.Hints = false
	u.Play(c)
	u.Step()
	b := u.battle()
	b.Send(client.Pause(true))
	u.Await("the pause", func() bool { return b.State.Paused })
	return b
}

// choose selects the player's units of some types.
func (u *user) choose(b *Battle, keys ...string) {
	var ids []order.UnitID
	for _, unit := range b.Frame().Units {
		if unit.Owner == b.Seat && slices.Contains(keys, b.Setup.Rules.Type(unit.Type).Key) {
			ids = append(ids, unit.ID)
		}
	}
	b.Control.Deselect()
	b.Control.RestoreGroups([][]order.UnitID{1: ids})
	b.Control.RecallGroup(1)
	u.Step()
}

func TestAKeyStepsThroughTheColoursAndAllFollowAtOnce(t *testing.T) {
	u, b := inTeams(t)
	own := b.View.Colours
	var teams []order.Team
	for _, seat := range b.Setup.Seats {
		teams = append(teams, seat.Team)
	}
	for _, step := range []struct {
		words string
		want  art.SeatColours
	}{
		{"A hue for each team", own.ByTeam(teams)},
		{"You, allies and enemies", own.BySide(teams, b.Seat)},
		{"Each player's own", own},
	} {
		u.Strike("Alt+I")
		u.Read("Colours: " + step.words)
		if b.View.Colours != step.want || b.Colour(1) != widget.From(step.want[1]) {
			t.Errorf("%s: the colours are %v", step.words, b.View.Colours)
		}
	}
	if u.Shows("A hue for each team") {
		t.Error("an earlier notice still shows")
	}
}

func TestColoursAndRingsAreChosenInTheSettingsOnEveryScreen(t *testing.T) {
	onEveryScreen(t, func(t *testing.T, u *user) {
		b := u.inTableau(nil)
		own, press := b.View.Colours, u.Click
		if u.UI.Touch() {
			press = u.Touch
		}
		press("Menu", "Settings")
		u.CheckLayout("the settings")
		if u.UI.Touch() && u.UI.Window().H < 400 { // a phone scrolls
			row := u.Control("Music").Rect
			u.Stroke(0, widget.Point{X: row.X - 40, Y: row.Middle().Y}, widget.Point{X: row.X - 40, Y: row.Middle().Y - 130})
		}
		press("Colours in a match", "option/You, allies and enemies", "Range rings", "option/All")
		if b.View.Colours == own || u.Settings.Colours != store.BySide || u.Settings.Rings != store.AllRings {
			t.Errorf("the settings are %q and %q", u.Settings.Colours, u.Settings.Rings)
		}
	})
}

// ring is a range on the battlefield, by its radius in whole cells.
type ring struct {
	kind    render.RangeKind
	hostile bool
	radius  int
}

func (b *Battle) wantRings(t *testing.T, when string, want ...ring) {
	t.Helper()
	var got []ring
	for _, g := range b.View.Overlay.Ranges {
		for _, s := range g.Segments {
			if r := (ring{g.Kind, g.Hostile, int(s.From.Len() + .5)}); !slices.Contains(got, r) {
				got = append(got, r)
			}
		}
	}
	if len(got) != len(want) || slices.ContainsFunc(want, func(r ring) bool { return !slices.Contains(got, r) }) {
		t.Errorf("%s: the rings are %v, want %v", when, got, want)
	}
}

func TestRingsShowWhatMattersToTheSelection(t *testing.T) {
	u := newUser(t)
	extras := []extra{
		{0, "mortar", 6, 20}, {0, "mobile_aa", 8, 20}, {0, "gunship", 6, 26}, {0, "radar", 4, 30},
		{1, "gun_turret", 40, 40}, {1, "aa_turret", 44, 36},
	}
	for i := range 20 {
		extras = append(extras, extra{0, "tank", float64(6 + i%5*2), float64(34 + i/5*2)})
	}
	b := u.inTableau(extras)
	guns, flak := ring{render.SurfaceRange, true, 10}, ring{render.SkyRange, true, 18}
	surface := func(radius int) ring { return ring{render.SurfaceRange, false, radius} }

	u.choose(b)
	b.wantRings(t, "with nothing selected")
	u.choose(b, "mortar", "mobile_aa")
	b.wantRings(t, "for two", surface(14), ring{render.LeastRange, false, 4}, ring{render.SkyRange, false, 12}, guns)
	u.choose(b, "gunship")
	b.wantRings(t, "for an aircraft", surface(9), flak)
	u.choose(b, "radar")
	b.wantRings(t, "for a building", ring{render.RadarRange, false, 45})
	u.choose(b, "tank")
	b.wantRings(t, "for a crowd", surface(7), guns)
	var length float32
	for _, s := range b.View.Overlay.Ranges[1].Segments {
		length += s.To.Sub(s.From).Len()
	}
	if length < 60 || length > 80 { // one ring is 44 cells long
		t.Errorf("the outline of twenty tanks is %v cells long", length)
	}

	u.choose(b, "commander")
	b.wantRings(t, "for the commander", surface(9), guns)
	u.Click("build gun_turret")
	u.Point(b.OnScreen(b.commander().Pos.Add(fixed.Vec{X: 4 * fixed.Cell})))
	u.Step()
	b.wantRings(t, "while placing", ring{render.BuildRange, false, 6}, surface(10), guns)
	u.Strike("Alt+H")
	u.Read("Range rings: All")
	b.wantRings(t, "with all", ring{render.BuildRange, false, 6}, surface(9), surface(10), guns, flak)
	u.Strike("Alt+H")
	b.wantRings(t, "with few", surface(10))
}

func TestNoLabelCoversAUnitOrAnotherAtAnyZoom(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var extras []extra
	var wrecks []camera.Place
	for crowd := range 9 {
		x, y := 8+15*float64(crowd%3), 8+15*float64(crowd/3)
		for range 6 + random.IntN(40) {
			extras = append(extras, extra{order.Seat(crowd / 5), "mobile_aa", x + 6*random.Float64(), y + 6*random.Float64()})
		}
		wrecks = append(wrecks, camera.Place{X: x + 3, Y: y + 3}, camera.Place{X: x + 4, Y: y + 3})
	}
	u := newUser(t)
	b := u.inTableau(extras, wrecks...)
	u.choose(b, "commander")
	u.Width, u.Height = 1024, 600
	labelled := 0
	for range 60 {
		pointed := b.Frame().Units[random.IntN(len(b.Frame().Units))].Pos
		b.View.Camera.SetZoom(7 + 20*random.Float64()*random.Float64()*random.Float64())
		b.LookAt(pointed)
		u.Step()
		u.Point(b.OnScreen(pointed))
		u.Step()
		labels := b.Labels()
		labelled += len(labels)
		for i, label := range labels {
			if slices.ContainsFunc(labels[:i], label.Overlaps) {
				t.Fatalf("%v lies on another label", label)
			}
			for _, unit := range b.Frame().Units {
				side := max(10, 2*camera.Cells(b.Setup.Rules.Type(unit.Type).Radius)*b.View.Camera.View().Zoom())
				if body := b.OnScreen(unit.Pos).Around(side); body.Overlaps(label) {
					t.Fatalf("%v covers the unit at %v", label, body)
				}
			}
		}
	}
	if labelled < 200 {
		t.Errorf("only %d labels showed", labelled)
	}
}

func TestAClickOnTheLabelOfAFieldReclaimsIt(t *testing.T) {
	var extras []extra
	for i := range 36 { // which drive the label off its field
		extras = append(extras, extra{0, "mobile_aa", 28 + float64(i%6), 28 + float64(i/6)})
	}
	u := newUser(t)
	b := u.inTableau(extras, camera.Place{X: 30, Y: 30}, camera.Place{X: 31, Y: 31}, camera.Place{X: 32, Y: 30})
	u.choose(b, "commander")
	b.View.Camera.SetZoom(7)
	b.LookAt(corner(30, 30))
	u.Await("the labels of the army and the field", func() bool { return len(b.Labels()) == 2 })
	u.Tap(&u.In.Right, b.Labels()[1].Middle())
	f := b.Control.Frame()
	orders := f.OrdersOf(f.Unit(b.commander().ID))
	if len(orders) != 1 || orders[0].Kind != order.Reclaim || !orders[0].Pos.Within(corner(30, 30), orders[0].Radius) {
		t.Errorf("the orders are %+v", orders)
	}
}
