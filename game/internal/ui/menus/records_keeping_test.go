package menus

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
	"github.com/ackack-rts/ackack/game/internal/ui/replay"
	"github.com/ackack-rts/ackack/render/widget"
)

func (u *user) offers(name string) bool {
	return slices.ContainsFunc(u.UI.Controls(), func(c widget.Control) bool { return c.Name() == name && !c.Disabled })
}

// playing waits for the first turn of the battle that follows another, or with nil any.
func (u *user) playing(old *battle.Battle) *battle.Battle {
	b := u.nextBattle(old)
	u.Await("the first turn", func() bool { return b.Status().Phase == client.Playing })
	return b
}

func (u *user) stored() store.Settings {
	_, settings, err := store.Open(u.Launch.DataDir)
	if err != nil {
		u.T.Fatal(err)
	}
	return settings
}

// withSaves is at the list of records, which has saves of those names, the last one first.
func withSaves(t *testing.T, names ...string) *user {
	_, path := recordDuel(t)
	u := newUser(t, launch.Options{})
	for _, name := range names {
		if _, err := u.Library.Save(name, readFile(t, path)); err != nil {
			t.Fatal(err)
		}
	}
	u.Click("Saves and replays")
	u.Control("Continue")
	return u
}

func TestArrowsChooseARecordAndEnterOpensIt(t *testing.T) {
	u := withSaves(t, "A", "B", "C")
	u.Press(ebiten.KeyArrowDown, ebiten.KeyArrowDown)
	u.Control("Continue")
	u.In.Repeated = []ebiten.Key{ebiten.KeyArrowUp} // as when it is held a little long
	u.Step()
	if chosen := u.Scene().(*recordList).chosen; chosen != "saves/B.ackack" {
		t.Errorf("%q is chosen", chosen)
	}
	u.Control("Continue")
	u.Press(ebiten.KeyEnter)
	if u.Shows("Delete the record?") || u.offers("Rename it") {
		t.Fatalf("the screen says %q", u.UI.Texts())
	}
	u.battle()
}

func TestDeletingAndRenamingOfferNoCancelThatWouldComeTooLate(t *testing.T) {
	u := withSaves(t, "A", "B")
	for _, buttons := range [][]string{{"Delete", "Delete it"}, {"Rename", "Rename it"}} {
		u.Click(buttons[0])
		u.Point(u.Control(buttons[1]).Rect.Middle())
		u.In.Left = widget.Button{Down: true, Pressed: true, Released: true}
		u.Frame(u.In)
		u.In.Left = widget.Button{}
		if u.Shows("Deleting") || u.Shows("Renaming") { // the heading of a wait, which has that button
			t.Errorf("%s can be cancelled", buttons[0])
		}
		u.Control("Delete")
	}
	entries, _ := u.Library.List()
	if len(entries) != 1 || u.offers("record saves/B.ackack") || !u.offers("record saves/A.ackack") {
		t.Errorf("the library has %+v, and the screen says %q", entries, u.UI.Texts())
	}
}

func TestAnOpenedRecordJoinsTheListOnce(t *testing.T) {
	_, path := recordDuel(t)
	rec, err := record.Open(record.Read(readFile(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	u := newUser(t, launch.Options{Recording: rec, RecordingName: "From Bo.ackack"})
	u.Click("Menu", "Leave the replay")
	u.Control("record opened/From Bo.ackack")
	u.Drop(fstest.MapFS{"again.ackack": {Data: rec.Bytes()}})
	u.Await("the replay", func() bool { _, ok := u.Scene().(*replay.Replay); return ok })
	u.Click("Menu", "Leave the replay")
	u.Control("Watch")
	if entries, _ := u.Library.List(); len(entries) != 1 || u.Shows("make room") {
		t.Errorf("the library has %+v, and the screen says %q", entries, u.UI.Texts())
	}
}

func TestQuickLoadAsksBeforeItLeavesForAnotherMatch(t *testing.T) {
	u := newUser(t, launch.Options{})
	u.Play(apptest.Duel())
	first := u.playing(nil)
	u.Press(ebiten.KeyF5)
	u.Read("Saved as")
	u.Click("Menu", "Leave the match", "Leave")

	other := apptest.Duel()
	other.Setup.Seed++
	u.Play(other)
	second := u.playing(first)
	second.View.Match.Send(client.SetSpeed(1000))
	u.Press(ebiten.KeyF8)
	u.Read("Leave for another match?")
	u.CheckLayout("the question")
	u.Click("Keep playing")
	if u.Scene() != second {
		t.Fatal("the match was left")
	}
	u.Press(ebiten.KeyF8)
	u.Click("Load it")
	if b := u.playing(second); b.Setup.Seed != first.Setup.Seed || b.Status().Speed != setup.NormalSpeed {
		t.Errorf("the match with seed %d goes on at %d%%", b.Setup.Seed, b.Status().Speed)
	}
}

func TestQuickLoadFindsThisMatchsSaveAndItsSpeedDoesNotStick(t *testing.T) {
	_, path := recordDuel(t)
	u, config := newUser(t, launch.Options{}), apptest.Duel()
	config.Setup.Seed++
	u.Play(config)
	b := u.playing(nil)
	u.Press(ebiten.KeyF5)
	u.Read("Saved as")
	for range 40 {
		if _, err := u.Library.Save("Quick save, a newer one", readFile(t, path)); err != nil {
			t.Fatal(err)
		}
	}
	b.View.Match.Send(client.SetSpeed(1000))
	for range 2 { // the second time, the save is of an earlier run of the match
		u.Await("the speed", func() bool { return b.Status().Speed == 1000 })
		u.Press(ebiten.KeyF8)
		b = u.playing(b)
	}
	if b.Setup.Seed != config.Setup.Seed {
		t.Errorf("the match with seed %d was loaded", b.Setup.Seed)
	}
	u.Click("Menu", "Resign", "Resign", "Play again")
	if speed := u.playing(b).Status().Speed; speed != setup.NormalSpeed {
		t.Errorf("the new match runs at %d%%", speed)
	}
}

func TestLeavingAMatchThatIsNotRecordedSaysSo(t *testing.T) {
	dir, config := t.TempDir(), apptest.Duel()
	if err := os.WriteFile(filepath.Join(dir, "records"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, launch.Options{DataDir: dir, Skirmish: &config})
	u.Read("is not being recorded")
	for _, way := range []string{"Leave the match", "Load"} {
		u.Click("Menu")
		promised := u.Shows("go on with it later")
		u.Click(way)
		if promised || u.Shows("is recorded") || !u.Shows("could not be recorded") {
			t.Errorf("%s: the screen says %q, and the menu's promise is %v", way, u.UI.Texts(), promised)
		}
		u.Click("Keep playing")
	}
}

func TestChangesAreStoredWhileTheirScreenIsOpen(t *testing.T) {
	u := newUser(t, launch.Options{})
	other := newUser(t, launch.Options{DataDir: u.Launch.DataDir})
	u.Click("Settings", "Hints and advice", "Keys", "Stop")
	u.Press(ebiten.KeyO)
	if s := u.stored(); s.Hints || s.Keys["stop"] != "O" {
		t.Errorf("with the keys open, the settings are %+v", s)
	}
	u.Click("Back", "Done", "Skirmish", "seat 2/Player", "option/Computer: hard")
	if seats := u.stored().Skirmish.Rows; len(seats) != 2 || seats[1].Level != "hard" {
		t.Errorf("with the set-up open, the seats are %+v", seats)
	}

	other.Click("Skirmish", "Back", "Host")
	other.Fill("Name", "Bo")
	if s := u.stored(); s.Name != "Bo" || s.Hints || s.Keys["stop"] != "O" || s.Skirmish.Rows[1].Level != "hard" {
		t.Errorf("another window has left %+v", s)
	}
}

func TestTextsNameTheKeyThatSavesNow(t *testing.T) {
	u := withSettings(t, "[keys]\nquick_save = 'F6'")
	u.Click("Saves and replays")
	u.Read("F6 saves one")
	u.Play(apptest.Duel())
	u.playing(nil)
	u.Press(ebiten.KeyF8)
	u.Read("F6 makes one")
}

func TestOnlyARecordThatWillBePrunedSaysSo(t *testing.T) {
	dir, path := recordDuel(t)
	duplicate := filepath.Join(dir, "records", string(library.Automatic), "Copy.ackack")
	if err := os.WriteFile(duplicate, readFile(t, path), 0o600); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, launch.Options{DataDir: dir})
	u.Click("Saves and replays", "record replays/"+filepath.Base(path))
	u.Read("make room")
	u.Click("record replays/Copy.ackack")
	u.Control("Watch")
	if u.Shows("make room") {
		t.Error("a copied record is said to be pruned")
	}
}
