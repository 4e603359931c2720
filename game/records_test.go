package game

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/library"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/realtime"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/view"
)

func meadowDuel() match.Config {
	seats := []match.Seat{{Name: "Ann"}, {Team: 1, Colour: 1, Computer: true, Level: ai.Easy}}
	return match.Config{Setup: match.Setup{Rules: assets.Rules(), Map: meadow(), Seats: seats, Seed: 1}}
}

// recordDuel plays 700 ticks into the library of a new data folder, and returns that and the record's path.
func recordDuel(t *testing.T) (dir, path string) {
	dir, c := t.TempDir(), meadowDuel()
	c.Setup.MaxTicks = 700
	sink := library.Open(dir).Destination("", library.Automatic, func(err error) { t.Error(err) })
	runner, err := realtime.Start(c, realtime.Options{Headless: true, HurryTo: 700, Record: sink})
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Leave()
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
func (u *user) nextBattle(old *battle) *battle {
	u.t.Helper()
	u.await("another battle", func() bool {
		b, ok := u.scene.(*battle)
		return ok && b != old
	})
	return u.battle()
}

func TestQuickLoadBringsBackTheWorldTheGroupsAndTheCamera(t *testing.T) {
	config := meadowDuel()
	u := newUser(t, cli.Launch{Skirmish: &config})
	b := u.battle()
	u.press(ebiten.KeyF8)
	u.read("There is no quick save yet")
	u.await("some ticks", func() bool { return b.status.Tick > 3 })
	u.press(ebiten.KeyF9)
	u.await("the pause", func() bool { return b.status.Paused })
	b.control.SetGroup(4)
	b.view.camera.SetZoom(60)
	b.view.camera.LookAt(camera.Place{X: 20, Y: 30})
	u.press(ebiten.KeyF5)
	u.read("Saved as")
	tick, group := b.status.Tick, slices.Clone(b.control.Group(4))

	b.view.camera.SetZoom(20)
	u.press(ebiten.KeyF9)
	u.await("more ticks", func() bool { return b.status.Tick > tick+5 })
	u.press(ebiten.KeyF8)
	loaded := u.nextBattle(b)
	u.read("Paused")
	eye := loaded.view.camera.View()
	if at := eye.Centre(); loaded.status.Tick-tick > 1 || len(group) != 1 || !slices.Equal(loaded.control.Group(4), group) || eye.Zoom() != 60 || int(at.X+0.5) != 20 || int(at.Y+0.5) != 30 {
		t.Errorf("tick %d came back as %d, with the group %v and the view %+v", tick, loaded.status.Tick, loaded.control.Group(4), eye)
	}
}

func TestASaveIsListedRenamedAndDeleted(t *testing.T) {
	config := meadowDuel()
	u := newUser(t, cli.Launch{Skirmish: &config})
	u.battle()
	u.click("Menu", "Save")
	u.fill("Name", "../Битва: 1")
	u.checkLayout("saving")
	u.press(ebiten.KeyEnter)
	u.read("Saved as")
	u.click("Menu", "Leave the match", "Leave", "Saves and replays", "Saved")
	u.read("../Битва: 1")
	u.read("Undecided")
	u.checkLayout("the list")

	u.click("Rename")
	u.step()
	u.in.Control, u.in.Pressed = true, []ebiten.Key{ebiten.KeyA} // the field has the keyboard without a click
	u.step()
	u.in.Typed = []rune("Better")
	u.press(ebiten.KeyEnter)
	u.control("record saves/Better.ackack")
	u.click("Delete", "Keep it")
	u.control("record saves/Better.ackack")
	u.click("Delete", "Delete it")
	u.read("Nothing here yet")
	if entries, _ := u.records.library.List(); len(entries) != 1 || entries[0].Kind != library.Automatic {
		t.Errorf("what is left is %+v", entries)
	}
}

func TestTheTitleOffersToGoOnAfterACrash(t *testing.T) {
	dir, path := recordDuel(t)
	if err := os.Truncate(path, int64(len(readFile(t, path))-40)); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, cli.Launch{DataDir: dir})
	u.read("This match was interrupted")
	u.checkLayout("the title")
	u.click("Continue")
	if b := u.battle(); b.frame().Tick < 700 || b.seat != 0 {
		t.Errorf("it goes on from tick %d in seat %d", b.frame().Tick, b.seat)
	}
}

func TestAReplayIsSoughtSteppedSeenThroughFogAndTakenOver(t *testing.T) {
	dir, _ := recordDuel(t)
	u := newUser(t, cli.Launch{DataDir: dir})
	u.click("Saves and replays", "Watch", "Pause")
	r := u.scene.(*replay)
	f := r.field.frame

	u.click("Timeline")
	u.read("tick 350")
	u.checkLayout("the replay")
	u.click("One tick on", "One tick on")
	u.read("tick 352")
	u.press(ebiten.KeyComma)
	u.read("tick 351")
	u.press(ebiten.KeyPageUp)
	u.read("tick 51")

	u.click("Watch seat 1")
	u.await("the fog", func() bool { return !slices.ContainsFunc(f().Units, func(u view.Unit) bool { return u.Owner == 1 }) })
	u.click("Watch seat 2", "Orders")
	u.await("the computer's orders and economy", func() bool { return len(r.field.view.overlay.Lines) > 0 && r.field.economy.Mass.Demand > 0 })
	u.click("Scores")
	u.checkLayout("the scores")
	u.click("Back", "Play from here")
	u.checkLayout("going on")
	u.click("Play alone")
	if b := u.nextBattle(nil); b.seat != 1 || b.frame().Tick > 60 || !b.config.Setup.Seats[0].Computer {
		t.Errorf("it goes on from tick %d in seat %d of %+v", b.frame().Tick, b.seat, b.config.Setup.Seats)
	}
}

func TestADroppedRecordPlaysUpToItsDamageAndSaysSo(t *testing.T) {
	_, path := recordDuel(t)
	data := readFile(t, path)
	data[len(data)-100]++
	u := newUser(t, cli.Launch{})
	u.drop(fstest.MapFS{"cat.ackack": {Data: []byte("meow")}})
	u.read("not an AckAck record")
	u.click("OK")
	u.drop(fstest.MapFS{"duel.ackack": {Data: data}})
	u.read("it is damaged")
	u.press(ebiten.KeyEnd)
	u.read("tick 700")
	u.click("Close")
	u.read("Nothing here yet")
}

func TestAMatchThatCannotBeRecordedWarnsAndGoesOn(t *testing.T) {
	dir, config := t.TempDir(), meadowDuel()
	if err := os.WriteFile(filepath.Join(dir, "records"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, cli.Launch{DataDir: dir, Skirmish: &config})
	b := u.battle()
	u.read("The match goes on")
	u.await("more ticks", func() bool { return b.status.Tick > 3 })
	u.press(ebiten.KeyF5)
	u.read("could not be saved")
}

func TestAFriendTakesASeatInASavedMatch(t *testing.T) {
	dir, _ := recordDuel(t)
	host := newUser(t, cli.Launch{DataDir: dir})
	host.click("Saves and replays", "Watch", "Pause", "Play from here", "From", "option/1:10, the end of the record", "Host it")
	host.control("Open lobby")
	host.fill("Port", "127.0.0.1:0")
	host.click("Open lobby", "seat 2/Player", "option/Open to a friend")
	host.read("Seat 2 needs")
	host.checkLayout("a saved lobby")

	address := host.scene.(*lobbyScene).session.View().Addresses[0]
	guest := newUser(t, cli.Launch{Connect: func(name string, sink record.Sink) (*online.Session, error) {
		return online.Join(address, online.Player{Name: name, Record: sink}), nil
	}})
	guest.click("Ready")
	host.click("Start")
	for _, u := range []*user{host, guest} {
		u.battle()
	}
	b := guest.battle()
	guest.await("the match to go on", func() bool { return b.status.Tick > 705 })
	guest.press(ebiten.KeyF5)
	guest.read("Saved as")
	if host.read("saved the match"); b.seat != 1 || b.status.Phase != match.Playing {
		t.Errorf("the guest is in seat %d, with %+v", b.seat, b.status)
	}
}

func TestALongListScrolls(t *testing.T) {
	dir, path := recordDuel(t)
	for range 20 {
		if _, err := library.Open(dir).Save("Copy", readFile(t, path)); err != nil {
			t.Fatal(err)
		}
	}
	u := newUser(t, cli.Launch{DataDir: dir})
	u.click("Saves and replays")
	bar := u.control("Scroll").Rect
	u.point(widget.Point{X: bar.X - 100, Y: bar.Y + 50})
	u.in.Wheel = -30
	u.step()
	u.control("record replays/" + filepath.Base(path))
}
