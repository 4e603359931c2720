package battle

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// twelve is the file of a block of four by three generators.
func twelve(name string) string {
	var rows strings.Builder
	for i := range 12 {
		fmt.Fprintf(&rows, "{ unit = 'generator', at = [%d, %d], size = 2 },\n", i%4*2, i/4*2)
	}
	return fmt.Sprintf("version = 1\nname = %q\nbuildings = [\n%s]\n", name, &rows)
}

// withBlueprints starts the game on a data folder that has some files of blueprints.
func withBlueprints(t *testing.T, dir string, files map[string]string) *user {
	for name, content := range files {
		path := filepath.Join(dir, "blueprints", name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	u := &user{User: apptest.New(t, launch.Options{DataDir: dir})}
	u.Go = u
	u.Settings.Hints = false
	u.Title()
	t.Cleanup(u.End)
	return u
}

func (u *user) duel() *Battle {
	u.Play(apptest.Duel())
	return u.battle()
}

func (u *user) awaitOrders(b *Battle, count int) {
	u.T.Helper()
	u.Await(fmt.Sprint(count, " orders"), func() bool { return len(b.Frame().OrdersOf(b.commander())) == count })
}

func corner(x, y int32) fixed.Vec { return grid.Cell{X: x, Y: y}.Corner() }

func TestThreeActionsLayASavedBlockOfTwelve(t *testing.T) {
	u := withBlueprints(t, t.TempDir(), map[string]string{"farm.toml": twelve("Farm")})
	b := u.duel()
	b.Control.Deselect()
	u.TapAt(b.Board, &u.In.Left, b.commander().Pos)
	u.Click("Lay a blueprint")
	u.Point(b.OnScreen(corner(20, 9)))
	u.Read("Farm: 12 buildings")
	u.CheckLayout("a blueprint in hand")
	u.Tap(&u.In.Left, b.OnScreen(corner(20, 9)))
	u.awaitOrders(b, 12)
}

func TestABlueprintIsSavedRenamedFoundAgainAndDeleted(t *testing.T) {
	dir := t.TempDir()
	u := withBlueprints(t, dir, nil)
	b := u.duel()
	if u.Shows("Blueprint") || u.Shows("Save") || u.Shows("Row") {
		t.Errorf("a newcomer sees %q", u.UI.Texts())
	}
	u.TakeUp(apptest.Slates()[0])
	u.Touch("Pause", "build generator", "Row, grid or outline")
	b.Visit(corner(20, 12))
	u.Step()
	u.Stroke(time.Second, b.OnScreen(corner(18, 10)), b.OnScreen(corner(22, 12)))
	u.Read("6 × Generator")
	u.CheckTargets("a grid being placed")
	u.Touch("Build here", "More orders", "Save a blueprint")
	u.Read("Saved the blueprint “6 × Generator”.")
	u.Touch("More orders", "Lay a blueprint", "Rename the blueprint")
	u.Fill("Name", "<b>{{.Name}}</b>")
	u.Press(ebiten.KeyEnter)
	u.Await("the disk", func() bool {
		stored := store.OpenBlueprints(dir).List().Blueprints
		return len(stored) == 1 && stored[0].Name == "<b>{{.Name}}</b>"
	})

	u = withBlueprints(t, dir, map[string]string{"a.toml": twelve("0 comes first")})
	u.duel()
	u.Strike("Alt+P")
	u.Click("Delete the blueprint")
	u.Read("“<b>{{.Name}}</b>” will be gone")
	u.Press(ebiten.KeyEnter)
	if got := len(u.Blueprints.All()); got != 2 {
		t.Errorf("Enter has left %d", got)
	}
	u.Click("Delete the blueprint", "Delete it")
	u.Await("the disk", func() bool { return len(store.OpenBlueprints(dir).List().Blueprints) == 1 })
	u.Control("0 comes first")
}

func TestFingersChooseTurnAndLayABlueprint(t *testing.T) {
	files := map[string]string{"new.toml": "version = 2"}
	for i := range 8 {
		files[fmt.Sprint(i, ".toml")] = twelve(fmt.Sprint("Farm ", i))
	}
	u := withBlueprints(t, t.TempDir(), files)
	b := u.duel()
	u.Strike("Alt+P")
	u.CheckLayout("many blueprints")
	u.Press(ebiten.KeyEscape)
	u.TakeUp(apptest.Slates()[0])
	u.CheckTargets("a builder with blueprints")
	u.Touch("Lay a blueprint")
	u.CheckTargets("the list of blueprints")
	u.Touch("Unread blueprints")
	u.Read("newer version of the game")
	u.Touch("OK", "Farm 1", "Turn the blueprint")
	b.Visit(corner(22, 14))
	u.Step()
	place := b.OnScreen(corner(22, 12))
	u.TouchAt(place)
	u.Read("Farm 1: 12 buildings")
	u.CheckTargets("a blueprint being placed")
	u.Touch("Build here")
	u.awaitOrders(b, 12)
	if orders := b.Frame().OrdersOf(b.commander()); orders[0].Pos.X != orders[1].Pos.X {
		t.Errorf("it was not turned: %+v", orders)
	}
}

func TestABrokenBlueprintIsReportedAtTheStart(t *testing.T) {
	u := withBlueprints(t, t.TempDir(), map[string]string{"farm.toml": strings.Replace(twelve(""), "[2, 0]", "[1, 0]", 1)})
	u.Read("line 5: this building overlaps the one on line 4")
}
