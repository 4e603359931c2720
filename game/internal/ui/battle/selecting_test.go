package battle

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// troop is units of the player's that stand in a row, or wrecks in rows of six.
type troop struct {
	key    string
	count  int32
	x, y   int32
	wrecks bool
}

// withTroops is a duel on a wide plain, without hints.
func withTroops(t *testing.T, troops ...troop) (*user, *Battle) {
	t.Helper()
	config := apptest.Duel()
	s := &config.Setup
	s.Map = grid.New(128, 128)
	s.Map.Starts = []fixed.Vec{grid.Cell{X: 30, Y: 30}.Corner(), grid.Cell{X: 120, Y: 120}.Corner()}
	apptest.Stage(t, s, func(w apptest.World) {
		for _, troop := range troops {
			for i := range troop.count {
				if troop.wrecks {
					w.PlaceWreck(s.Rules.Find(troop.key), corner(troop.x+i%6*3, troop.y+i/6*3), 0)
				} else {
					w.Put(0, troop.key, corner(troop.x+2*i, troop.y))
				}
			}
		}
	})
	u, b := inMatch(t, config)
	u.Settings.Hints = false
	u.Await("the first turn", b.mayTalk)
	return u, b
}

func (u *user) wantSelected(b *Battle, count int) {
	u.T.Helper()
	if got := len(b.Control.Selection()); got != count {
		u.T.Fatalf("%d are selected, want %d", got, count)
	}
}

func TestAllIdleEngineersSpreadOverAFieldInTwoActions(t *testing.T) {
	const engineers = 6
	for name, selectAll := range map[string]func(*user){
		"key":          func(u *user) { u.Strike("Control+Period") },
		"double click": func(u *user) { u.Click("Idle engineer", "Idle engineer") },
		"right click":  func(u *user) { u.Tap(&u.In.Right, u.Control("Idle engineer").Rect.Middle()) },
		"finger holds": func(u *user) { u.Hold("Idle engineer", func() { u.Read("Let go to select all") }) },
		"finger drums": func(u *user) { u.Drum("Idle engineer", 2) },
	} {
		t.Run(name, func(t *testing.T) {
			u, b := withTroops(t, troop{"engineer", engineers, 24, 26, false}, troop{"heavy_tank", 18, 34, 20, true})
			touch := strings.HasPrefix(name, "finger")
			if touch {
				u.TakeUp(apptest.Slates()[0])
			}
			b.View.Camera.SetZoom(7)
			b.LookAt(grid.Cell{X: 50, Y: 30}.Corner())
			before := b.Viewpoint()
			selectAll(u)
			u.wantSelected(b, engineers)
			if b.Viewpoint() != before {
				t.Errorf("the camera went from %v to %v", before, b.Viewpoint())
			}
			gap := b.OnScreen(grid.Cell{X: 35, Y: 24}.Corner())
			if touch {
				u.TouchAt(gap)
			} else {
				u.Tap(&u.In.Right, gap)
			}
			b.Send(client.SetSpeed(3 * setup.NormalSpeed))
			u.Await("most of them at wrecks of their own", func() bool {
				at := map[fixed.Vec]bool{}
				for unit := range b.Frame().UnitsOf(b.Control.Selection()) {
					if unit.Flags&view.Reclaiming != 0 {
						at[unit.WorkAt] = true
					}
				}
				return len(at) >= engineers-1
			})
		})
	}
}

func TestTheListOfWaysComesWithALargeArmyAndFitsEveryScreen(t *testing.T) {
	u, _ := inTeams(t)
	if slices.ContainsFunc(u.UI.Controls(), func(c widget.Control) bool { return c.Name() == "Select" }) {
		t.Error("a small army has the list's tile")
	}
	u, b := withTroops(t, troop{"tank", 12, 20, 34, false}, troop{"mobile_aa", 4, 26, 26, false})
	for n := range control.Groups {
		b.Control.SetGroup(n)
	}
	u.Click("Select")
	u.Read("Ctrl+L Land 16")
	u.CheckLayout("the list")
	u.CheckTargets("the list")
	u.Touch("ways/Land army", "Select", "ways/Half")
	u.wantSelected(b, 8)
	u.Touch("Select", "ways/The rest", "Move", "Minimap")
	rest := slices.Clone(b.Control.Selection())
	u.Await("the march of that half alone", func() bool {
		var marching []order.UnitID
		for _, unit := range b.Frame().Units {
			if unit.Owner == b.Seat && len(b.Frame().OrdersOf(&unit)) > 0 {
				marching = append(marching, unit.ID)
			}
		}
		return slices.Equal(marching, rest)
	})

	u.Touch("Deselect")
	u.Hold("Army", func() {})
	u.CheckTargets("the list without a selection")
	for _, way := range control.Ways {
		if !slices.ContainsFunc(u.UI.Controls(), func(c widget.Control) bool { return c.ID == string(way.Action) }) {
			t.Errorf("%s has no tile", way.Action)
		}
	}
}

func TestAFactorysUnitsJoinAGroupByKeyMouseOrFinger(t *testing.T) {
	for name, toggle := range map[string]func(*user){
		"key":    func(u *user) { u.Strike("Control+Alt+Digit1") },
		"mouse":  func(u *user) { u.Tap(&u.In.Right, u.Control("Group 1").Rect.Middle()) },
		"finger": func(u *user) { u.Hold("Group 1", func() { u.Read("new units") }) },
	} {
		t.Run(name, func(t *testing.T) {
			u, b := withTroops(t, troop{"raider", 2, 34, 34, false}, troop{"land_factory", 1, 24, 30, false})
			b.Send(client.SetSpeed(10 * setup.NormalSpeed))
			produce := func(total int) {
				u.Strike("Control+F")
				u.Click("build raider")
				u.Await("the raider", func() bool { return b.Control.Counts()[0] == total })
				u.wantSelected(b, 1)
				u.Strike("Digit1")
				u.wantSelected(b, 3)
			}
			u.Strike("F2", "Control+Digit1")
			toggle(u)
			u.Point(widget.Point{X: 500, Y: 300})
			produce(3)
			toggle(u)
			u.Point(widget.Point{X: 500, Y: 300})
			produce(4)
		})
	}
}

func TestADoubleClickOnAGroupGoesThereThoughItsTileMoves(t *testing.T) {
	u, b := withTroops(t, troop{"raider", 2, 80, 80, false}, troop{"tank", 1, 82, 83, false})
	u.Strike("F2", "Control+Digit1")
	b.Control.Deselect()
	u.Step()
	tile := u.Control("Group 1").Rect.Middle()
	u.Tap(&u.In.Left, tile)
	u.Tap(&u.In.Left, tile)
	u.wantSelected(b, 3)
	if at := b.Viewpoint().Centre; !at.Within(grid.Cell{X: 81, Y: 81}.Corner(), 3*fixed.Cell) {
		t.Errorf("the camera is at %v", at)
	}
}

func TestBookmarksKeepPlaceAndZoom(t *testing.T) {
	u, b := withTroops(t)
	leave := func() {
		b.View.Camera.SetZoom(16)
		b.LookAt(grid.Cell{X: 40, Y: 90}.Corner())
	}
	wantBack := func(how string, i int) {
		t.Helper()
		if got, want := b.Viewpoint(), b.Bookmarks[i]; got.Centre != want.Centre || int(got.Zoom+0.5) != 50 {
			t.Errorf("%s leads to %v, not %v", how, got, want)
		}
	}
	u.Strike("Alt+S")
	u.Read("Bookmark 2 is empty. Alt+Shift+S stores")
	b.View.Camera.SetZoom(50)
	u.Strike("Alt+Shift+S")
	leave()
	u.Strike("Alt+S")
	wantBack("its key", 1)

	u.TakeUp(apptest.Slates()[0])
	b.LookAt(grid.Cell{X: 64, Y: 64}.Corner())
	u.Touch("Select", "ways/Bookmark 1")
	leave()
	u.Touch("Minimap")
	wantBack("its number on the minimap", 0)
	leave()
	u.Touch("Select", "ways/Bookmark 2")
	wantBack("its tile", 1)
	leave()
	u.Touch("Select")
	u.Hold("ways/Bookmark 2", func() {})
	if b.Bookmarks[1] != b.Viewpoint() {
		t.Errorf("a hold has stored %v at %v", b.Bookmarks[1], b.Viewpoint())
	}
}

func TestTheCameraFollowsThroughAZoomUntilAPan(t *testing.T) {
	u, b := withTroops(t, troop{"raider", 1, 40, 40, false})
	raider := func() fixed.Vec { return apptest.Find(b.Board, "raider").Pos }
	catchUp := func(beyond int32) {
		t.Helper()
		u.Await(fmt.Sprint("the camera at the raider, beyond ", beyond), func() bool {
			return raider().X > fixed.Dist(beyond)*fixed.Cell && b.Viewpoint().Centre.Within(raider(), fixed.Cell)
		})
	}
	u.Strike("F2")
	u.TapAt(b.Board, &u.In.Right, grid.Cell{X: 100, Y: 40}.Corner())
	u.Strike("F6")
	u.Read("Following: Raider")
	catchUp(41)
	zoom := b.Viewpoint().Zoom
	u.Point(widget.Point{X: 800, Y: 200})
	u.In.Wheel = 2
	catchUp(44)
	if b.Viewpoint().Zoom <= zoom {
		t.Error("the wheel did not zoom")
	}
	u.In.Held = []ebiten.Key{ebiten.KeyArrowUp}
	u.Step()
	if b.Tracking() {
		t.Fatal("a pan did not end it")
	}

	u.TakeUp(apptest.Slates()[0])
	u.Touch("Selection", "Portrait", "Selection")
	zoom = b.Viewpoint().Zoom
	u.pinch(widget.Point{X: 300, Y: 150}, 120, 60)
	catchUp(47)
	if b.Viewpoint().Zoom >= zoom || !b.Tracking() {
		t.Errorf("after a pinch the zoom went from %v to %v, and following is %t", zoom, b.Viewpoint().Zoom, b.Tracking())
	}
	u.Stroke(0, widget.Point{X: 300, Y: 150}, widget.Point{X: 380, Y: 150})
	if b.Tracking() {
		t.Fatal("a drag did not end it")
	}

	b.Control.Do(actions.Follow)
	b.Send(client.SetSpeed(5 * setup.NormalSpeed))
	u.Strike("Delete")
	u.Await("its end with the raider's", func() bool { return !b.Tracking() })
}

// pinch keeps one finger at a point, and moves another from one distance to another.
func (u *user) pinch(at widget.Point, from, to float64) {
	touch := func(id int, phase gesture.Phase, apart float64) gesture.Touch {
		pixel := gesture.Point{X: at.X + apart, Y: at.Y}.Times(u.UI.Pixels())
		return gesture.Touch{Finger: id, Phase: phase, At: pixel, When: u.In.Now}
	}
	u.In.Touches = []gesture.Touch{touch(1, gesture.Down, 0), touch(2, gesture.Down, from)}
	u.Step()
	u.In.Touches = []gesture.Touch{touch(2, gesture.Move, to)}
	u.Step()
	u.In.Now += time.Second
	u.In.Touches = []gesture.Touch{touch(1, gesture.Up, 0), touch(2, gesture.Up, to)}
	u.Step()
}

func TestThirtySelectedTypesAllHaveTheirTiles(t *testing.T) {
	const types = 30
	var troops []troop
	for _, kind := range apptest.Duel().Setup.Rules.Units[1:] {
		if i := int32(len(troops)); !kind.OnSpot && i < types {
			troops = append(troops, troop{kind.Key, 1, 8 + i%8*10, 44 + i/8*10, false})
		}
	}
	u, b := withTroops(t, troops...)
	var all []order.UnitID
	for _, troop := range troops {
		all = append(all, apptest.Find(b.Board, troop.key).ID)
	}
	b.Control.RestoreGroups([][]order.UnitID{1: all})
	wantTiles := func() {
		t.Helper()
		u.Step()
		shown := 0
		for _, c := range u.UI.Controls() {
			if strings.HasPrefix(c.Name(), "selected ") && !c.Clipped {
				shown++
			}
		}
		if shown != types {
			t.Errorf("at %d×%d, %d types show", u.Width, u.Height, shown)
		}
	}
	u.Click("Group 1")
	wantTiles()
	u.CheckLayout("thirty types")
	u.TakeUp(apptest.Slates()[0])
	u.Touch("Selection")
	wantTiles()
	u.CheckTargets("thirty types")
	u.Touch("selected " + troops[types-1].key)
	u.wantSelected(b, 1)
}
