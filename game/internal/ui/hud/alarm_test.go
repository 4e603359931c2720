package hud

import (
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// shelled has the commander of a seat lose health in every tick, while a tank of the player's is attacked
// somewhere new. The player is seat 0, and seat 1 an ally. It returns the urgencies that were raised.
func shelled(seat order.Seat, perTick int32, seconds fixed.Tick) (*Alerts, []Urgency) {
	r := assets.Rules()
	a := NewAlerts(r, func(order.Seat) string { return "Bo" })
	f := &view.Frame{Players: []view.Player{{}, {}, {Team: 1}}}
	f.Units = []view.Unit{{ID: 1, Type: r.Commander, Owner: seat, Built: view.Full, Health: r.Type(r.Commander).Health}}
	var raised []Urgency
	for f.Tick = 1; f.Tick <= seconds*fixed.Second; f.Tick++ {
		f.Units[0].Health -= perTick
		f.Events = nil
		if f.Tick == 9*fixed.Second {
			f.Events = []view.Event{{Kind: view.Attacked, Type: r.Find("tank"), Pos: fixed.Vec3{X: 90 * fixed.Cell}}}
		}
		if urgency := a.Observe(f, time.Duration(f.Tick)*time.Second/10); urgency != None {
			raised = append(raised, urgency)
		}
	}
	return a, raised
}

func TestTheAlarmGrowsMoreUrgentAndDrownsOtherAlerts(t *testing.T) {
	a, raised := shelled(0, 50, 23)
	if want := []Urgency{Peril, Peril, MortalPeril, MortalPeril, MortalPeril}; !slices.Equal(raised, want) {
		t.Errorf("raised %v, want %v", raised, want)
	}
	if pos, _ := a.Last(); pos != (fixed.Vec{}) {
		t.Errorf("Space would jump to %v, and not to the commander", pos)
	}
}

func TestAScratchSoundsNoAlarm(t *testing.T) {
	if _, raised := shelled(0, 5, 60); !slices.Equal(raised, []Urgency{Danger}) {
		t.Errorf("raised %v, want only the tank's alert", raised)
	}
}

func TestAnAllysDangerIsToldQuietlyAndAnEnemysNotAtAll(t *testing.T) {
	a, raised := shelled(1, 50, 23)
	if _, own := a.Peril(); own || !slices.Equal(raised, []Urgency{AllyInPeril, Danger, AllyInPeril}) {
		t.Errorf("an ally's raised %v", raised)
	}
	if _, raised := shelled(2, 50, 23); !slices.Equal(raised, []Urgency{Danger}) {
		t.Errorf("an enemy's raised %v", raised)
	}
}
