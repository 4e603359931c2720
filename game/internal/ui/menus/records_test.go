package menus

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/client/engine"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
	"github.com/ackack-rts/ackack/game/internal/ui/replay"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/view"
)

// recordDuel plays 700 ticks into the library of a new data folder, and returns that and the record's path.
func recordDuel(t *testing.T) (dir, path string) {
	dir, c := t.TempDir(), apptest.Duel()
	c.Setup.MaxTicks = 700
	sink := library.Open(dir).Destination("", library.Automatic, func(err error) { t.Error(err) })
	c.Headless, c.HurryTo = true, 700
	runner, err := engine.New().Play(c, client.Ports{Record: sink})
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Send(client.Leave{})
	<-runner.Done()
	files, _ := filepath.Glob(filepath.Join(dir, "records", "replays", "*"))
	return dir, files[0]
}

func readFile(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// nextBattle waits for a battle other than that one.
func (u *user) nextBattle(old *battle.Battle) *battle.Battle {
	u.T.Helper()
	u.Await("another battle", func() bool {
		b, ok := u.Scene().(*battle.Battle)
		return ok && b != old
	})
	return u.battle()
}

func TestQuickLoadBringsBackTheWorldTheGroupsAndTheCamera(t *testing.T) {
	config := apptest.Duel()
	u := newUser(t, launch.Options{Skirmish: &config})
	b := u.battle()
	u.Press(ebiten.KeyF8)
	u.Read("There is no quick save yet")
	u.Await("some ticks", func() bool { return b.Status().Tick > 3 })
	u.Press(ebiten.KeyF9)
	u.Await("the pause", func() bool { return b.Status().Paused })
	b.Control.SetGroup(4)
	b.View.Camera.SetZoom(60)
	b.View.Camera.LookAt(camera.Place{X: 20, Y: 30})
	u.Press(ebiten.KeyF5)
	u.Read("Saved as")
	tick, group := b.Status().Tick, slices.Clone(b.Control.Group(4))

	b.View.Camera.SetZoom(20)
	u.Press(ebiten.KeyF9)
	u.Await("more ticks", func() bool { return b.Status().Tick > tick+5 })
	u.Press(ebiten.KeyF8)
	loaded := u.nextBattle(b)
	u.Read("Paused")
	eye := loaded.View.Camera.View()
	at := eye.Centre()
	if loaded.Status().Tick-tick > 1 || len(group) != 1 || !slices.Equal(loaded.Control.Group(4), group) ||
		eye.Zoom() != 60 || int(at.X+0.5) != 20 || int(at.Y+0.5) != 30 {
		t.Errorf("tick %d came back as %d, with the group %v and the view %+v",
			tick, loaded.Status().Tick, loaded.Control.Group(4), eye)
	}
}

func TestASaveIsListedRenamedAndDeleted(t *testing.T) {
	config := apptest.Duel()
	u := newUser(t, launch.Options{Skirmish: &config})
	u.battle()
	u.Click("Menu", "Save")
	u.Fill("Name", "../Битва: 1")
	u.CheckLayout("saving")
	u.Press(ebiten.KeyEnter)
	u.Read("Saved as")
	u.Click("Menu", "Leave the match", "Leave", "Saves and replays", "Saved")
	u.Read("../Битва: 1")
	u.Read("Undecided")
	u.CheckLayout("the list")

	u.Click("Rename")
	u.Step()
	u.In.Control, u.In.Pressed = true, []ebiten.Key{ebiten.KeyA} // the field has the keyboard without a click
	u.Step()
	u.In.Typed = []rune("Better")
	u.Press(ebiten.KeyEnter)
	u.Control("record saves/Better.ackack")
	u.Click("Delete", "Keep it")
	u.Control("record saves/Better.ackack")
	u.Click("Delete", "Delete it")
	u.Read("Nothing here yet")
	if entries, _ := u.Library.List(); len(entries) != 1 || entries[0].Kind != library.Automatic {
		t.Errorf("what is left is %+v", entries)
	}
}

func TestTheTitleOffersToGoOnAfterACrash(t *testing.T) {
	dir, path := recordDuel(t)
	if err := os.Truncate(path, int64(len(readFile(t, path))-40)); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, launch.Options{DataDir: dir})
	u.Read("This match was interrupted")
	u.CheckLayout("the title")
	u.Click("Continue")
	if b := u.battle(); b.Frame().Tick < 700 || b.Seat != 0 {
		t.Errorf("it goes on from tick %d in seat %d", b.Frame().Tick, b.Seat)
	}
}

func TestAReplayIsSoughtSteppedSeenThroughFogAndTakenOver(t *testing.T) {
	dir, _ := recordDuel(t)
	u := newUser(t, launch.Options{DataDir: dir})
	u.Click("Saves and replays", "Watch", "Pause")
	r := u.Scene().(*replay.Replay)
	f := r.Frame

	u.Click("Timeline")
	u.Read("tick 350")
	u.CheckLayout("the replay")
	u.Click("One tick on", "One tick on")
	u.Read("tick 352")
	u.Press(ebiten.KeyComma)
	u.Read("tick 351")
	u.Press(ebiten.KeyPageUp)
	u.Read("tick 51")

	u.Click("Watch seat 1")
	u.Await("the fog", func() bool {
		return !slices.ContainsFunc(f().Units, func(u view.Unit) bool { return u.Owner == 1 })
	})
	u.Click("Watch seat 2", "Orders")
	u.Await("the computer's orders and economy", func() bool {
		return len(r.View.Overlay.Lines) > 0 && r.Economy.Mass.Demand > 0
	})
	u.Click("Graphs", "Totals")
	u.CheckLayout("the scores")
	u.Click("Play from here")
	u.CheckLayout("going on")
	u.Click("Play alone")
	if b := u.nextBattle(nil); b.Seat != 1 || b.Frame().Tick > 60 || !b.Setup.Seats[0].Computer {
		t.Errorf("it goes on from tick %d in seat %d of %+v", b.Frame().Tick, b.Seat, b.Setup.Seats)
	}
}

func TestADroppedRecordPlaysUpToItsDamageAndSaysSo(t *testing.T) {
	_, path := recordDuel(t)
	data := readFile(t, path)
	data[len(data)-100]++
	u := newUser(t, launch.Options{})
	u.Drop(fstest.MapFS{"cat.ackack": {Data: []byte("meow")}})
	u.Read("not an AckAck record")
	u.Click("OK")
	u.Drop(fstest.MapFS{"duel.ackack": {Data: data}})
	u.Read("it is damaged")
	u.Click("Caveat 1")
	if u.Shows("it is damaged") {
		t.Error("a click leaves the note in the way")
	}
	u.Press(ebiten.KeyEnd)
	u.Read("tick 700")
	u.Click("Menu", "Leave the replay", "Saved")
	u.Control("record opened/duel.ackack")
}

func TestAMatchThatCannotBeRecordedWarnsAndGoesOn(t *testing.T) {
	dir, config := t.TempDir(), apptest.Duel()
	if err := os.WriteFile(filepath.Join(dir, "records"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, launch.Options{DataDir: dir, Skirmish: &config})
	b := u.battle()
	u.Read("The match goes on")
	u.Await("more ticks", func() bool { return b.Status().Tick > 3 })
	u.Press(ebiten.KeyF5)
	u.Read("could not be saved")
}

func TestAFriendTakesASeatInASavedMatch(t *testing.T) {
	dir, _ := recordDuel(t)
	host := newUser(t, launch.Options{DataDir: dir})
	host.Click("Saves and replays", "Watch", "Pause", "Play from here")
	host.Click("From", "option/1:10, the end of the record", "Host it")
	host.Control("Open lobby")
	host.Fill("Port", "127.0.0.1:0")
	host.Click("Open lobby", "seat 2/Player", "option/Open to a friend")
	host.Read("Seat 2 needs")
	host.CheckLayout("a saved lobby")

	address := host.Scene().(*lobbyScene).session.View().Addresses[0]
	guest := newUser(t, launch.Options{Connect: func(name string, sink record.Sink) (*online.Session, error) {
		return online.Join(address, online.Player{Name: name, Record: sink}), nil
	}})
	guest.Click("Ready")
	host.Click("Start")
	for _, u := range []*user{host, guest} {
		u.battle()
	}
	b := guest.battle()
	guest.Await("the match to go on", func() bool { return b.Status().Tick > 705 })
	guest.Press(ebiten.KeyF5)
	guest.Read("Saved as")
	host.Read("saved the match")
	if b.Seat != 1 || b.Status().Phase != client.Playing {
		t.Errorf("the guest is in seat %d, with %+v", b.Seat, b.Status())
	}
}

func TestALongListScrolls(t *testing.T) {
	dir, path := recordDuel(t)
	for range 20 {
		if _, err := library.Open(dir).Save("Copy", readFile(t, path)); err != nil {
			t.Fatal(err)
		}
	}
	u := newUser(t, launch.Options{DataDir: dir})
	u.Click("Saves and replays")
	bar := u.Control("Scroll").Rect
	u.Point(widget.Point{X: bar.X - 100, Y: bar.Y + 50})
	u.In.Wheel = -30
	u.Step()
	u.Control("record replays/" + filepath.Base(path))
}
