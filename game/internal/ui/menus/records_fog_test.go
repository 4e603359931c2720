package menus

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/replay"
	"github.com/ackack-rts/ackack/sim/view"
)

// againstABot has the second seat of a network match, and has made a quick save of it.
func againstABot(t *testing.T) (u *user, saved []byte) {
	address, dir := botHost(t), t.TempDir()
	u = newUser(t, launch.Options{DataDir: dir, Connect: func(name string, sink record.Sink) (*online.Session, error) {
		return online.Join(address, online.Player{Name: name, Record: sink, Data: online.OpenData(dir, "")}), nil
	}})
	u.Click("Ready")
	b := u.playing(nil)
	u.Await("some ticks", func() bool { return b.Status().Tick > 3 })
	u.Press(ebiten.KeyF5)
	u.Read("Saved as")
	entries, _ := u.Library.List()
	named := slices.IndexFunc(entries, func(e library.Entry) bool { return e.Kind == library.Named })
	saved, err := u.Library.Read(entries[named])
	if err != nil {
		t.Fatal(err)
	}
	return u, saved
}

// seesEnemy waits for the replay, and reports whether it shows anything of the first seat.
func (u *user) seesEnemy() bool {
	u.Control("Timeline")
	r := u.Scene().(*replay.Replay)
	u.Press(ebiten.KeyHome)
	u.Press(ebiten.KeyPeriod, ebiten.KeyComma)
	u.Await("the seek", func() bool { return r.Frame().Tick < 3 })
	return r.Frame().Players[0].Units > 0 ||
		slices.ContainsFunc(r.Frame().Units, func(u view.Unit) bool { return u.Owner == 0 })
}

func TestACopyOfARunningMatchsRecordShowsOneSeatAndGoesOnOnlyFromIt(t *testing.T) {
	_, saved := againstABot(t)
	u := newUser(t, launch.Options{})
	u.Drop(fstest.MapFS{"copy.ackack": {Data: saved}})
	for range 4 {
		if u.seesEnemy() {
			t.Fatal("the replay shows the enemy")
		}
		u.Press(ebiten.KeyTab)
	}
	u.Read("may still be running")
	u.CheckLayout("the fogged replay")
	for _, name := range []string{"No fog", "Watch seat 1", "Next battle"} {
		if u.offers(name) {
			t.Errorf("the replay offers %s", name)
		}
	}
	u.Read("Enemies are in the fog")
	u.Click("Graphs")
	u.Read("The other teams are in the fog")
	u.Click("Totals")
	u.Read("Unknown until the match is decided")
	u.Click("Play from here")
	u.CheckLayout("going on")
	if u.offers("Your seat") || u.offers("Play alone") || !u.offers("Host it") {
		t.Errorf("going on offers %+v", u.UI.Controls())
	}
	u.Press(ebiten.KeyEscape)
	u.Click("Menu", "Leave the replay", "Scores")
	u.Read("Unknown until the match is decided")
}

func TestAMatchIsNotHostedAgainWhileAnotherWindowPlaysIt(t *testing.T) {
	first, _ := againstABot(t)
	second := newUser(t, launch.Options{DataDir: first.Launch.DataDir})
	second.Click("Saves and replays", "Saved", "Continue", "Host it")
	second.Read("still playing this match")
}

func TestHostingARunningMatchAgainTakesItsSeatAndCompanyAndCostsTheTicket(t *testing.T) {
	u, _ := againstABot(t)
	u.Click("Menu", "Leave the match", "Step out", "Saves and replays", "Automatic")
	u.Read("may still be running")
	u.CheckLayout("the list")
	old := store.OpenTickets(u.Launch.DataDir).List()[0]
	u.Click("Continue", "Host it")
	u.Fill("Port", "127.0.0.1:0")
	first := u.Scene().(*hostForm).saved.Past
	u.Click("Open lobby", "seat 1/Player", "option/Computer: easy", "Start")
	u.Read("only with another person")
	u.Click("seat 1/Player", "option/Open to Ann", "seat 1/Sit here", "seat 2/Player", "option/Computer: easy", "Start")
	u.Read("with a person in seat 2")
	u.Click("seat 2/Player", "option/Open to Player", "seat 2/Sit here")

	address := u.Scene().(*lobbyScene).session.View().Addresses[0]
	friend := newUser(t, launch.Options{Connect: func(name string, sink record.Sink) (*online.Session, error) {
		return online.Join(address, online.Player{Name: name, Record: sink}), nil
	}})
	friend.Click("Ready")
	u.Click("Start")
	u.battle()
	friend.playing(nil)
	if tickets := store.OpenTickets(u.Launch.DataDir).List(); len(tickets) != 1 || tickets[0].Match == old.Match {
		t.Errorf("the tickets are %+v", tickets)
	}

	// The old record is now that of the new match's start.
	data := online.OpenData(u.Launch.DataDir, "")
	u.Await("the new match to guard the old record", func() bool { return data.CheckVacant(first) != nil })
	if err := data.GiveUpSeat(first); err != nil || len(store.OpenTickets(u.Launch.DataDir).List()) != 0 {
		t.Errorf("going on from the old record again leaves the new match's ticket: %v", err)
	}
}

func TestAFinishedNetworkMatchIsWatchedWithoutFog(t *testing.T) {
	u, _ := againstABot(t)
	u.Click("Menu", "Resign", "Resign", "Watch the replay")
	if !u.seesEnemy() || u.Shows("may still be running") {
		t.Errorf("the replay says %q", u.UI.Texts())
	}
}
