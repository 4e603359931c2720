package menus

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/replay"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

func TestASaveKeepsAutoGroupsAndBookmarks(t *testing.T) {
	u, b := inTeams(t)
	b.View.Camera.SetZoom(64)
	u.Strike("F2", "Control+Alt+Digit3", "Alt+Shift+D", "F5")
	u.Read("Saved as")
	u.Strike("F8")
	loaded := u.nextBattle(b)
	u.Read("Paused")
	if loaded.Bookmarks != b.Bookmarks || loaded.Bookmarks[2] == (board.Viewpoint{}) {
		t.Errorf("the bookmarks %v came back as %v", b.Bookmarks, loaded.Bookmarks)
	}
	if got := loaded.Control.Recruits(3); len(got) != 1 || !slices.Equal(got, b.Control.Recruits(3)) {
		t.Errorf("the group is joined by %v", got)
	}
}

func TestTheViewerHasBookmarksAndFollowsAUnitUntilTheFogHidesIt(t *testing.T) {
	dir, _ := recordDuel(t)
	u := newUser(t, launch.Options{DataDir: dir})
	u.Click("Saves and replays", "Watch", "Pause")
	r := u.Scene().(*replay.Replay)
	theirs := func() fixed.Vec { return r.Frame().Unit(order.CommanderOf(1)).Pos }
	r.View.Camera.SetZoom(64)
	u.TapAt(r.Board, &u.In.Left, theirs())
	r.LookAt(r.Setup.Map.Starts[0])
	u.Strike("Alt+Shift+A", "F6")
	u.Await("the camera at the commander", func() bool { return r.Viewpoint().Centre.Within(theirs(), fixed.Cell) })
	u.Strike("Alt+A")
	if r.Viewpoint() != r.Bookmarks[0] || r.Tracking() {
		t.Errorf("the view is %v, not %v", r.Viewpoint(), r.Bookmarks[0])
	}
	u.Click("Camera")
	u.CheckLayout("the camera's list")
	u.CheckTargets("the camera's list")
	u.TakeUp(apptest.Slates()[0])
	u.Touch("ways/Follow")
	u.Read("Following: Commander")
	u.Strike("Tab")
	u.Await("its end", func() bool { return !r.Tracking() })
}
