package hud

import (
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestAGroupThatGivesUpRaisesOneAlertAndOneMark(t *testing.T) {
	a, goal := NewAlerts(assets.Rules(), nil), fixed.Vec{X: 40 * fixed.Cell}
	giveUp := func(now time.Duration, owner order.Seat, reason view.Reason, units ...order.UnitID) Urgency {
		f := &view.Frame{}
		for _, id := range units {
			pos := goal.Add(fixed.Vec{Y: fixed.Dist(id-1) * fixed.Cell})
			f.Events = append(f.Events, view.Event{Kind: view.GaveUp, Reason: reason, Owner: owner, Unit: id, Pos: pos.At(0)})
		}
		return a.Observe(f, now)
	}
	if giveUp(0, 1, view.NoWay, 9) != None || giveUp(0, 0, view.NoWay, 1, 2) != News {
		t.Error("an ally's failure is announced, or the player's is not")
	}
	const end = 3 * failurePause
	if giveUp(end/3, 0, view.NoWay, 2) != None || giveUp(2*end/3, 0, view.NoWay, 3) != None ||
		giveUp(end, 0, view.NoWay, 4, 1) != None {
		t.Error("stragglers sound the alert again")
	}
	last, _ := a.Last()
	shown := a.Shown(end)
	if len(shown) != 1 || shown[0].Text != "4 units found no way there" || last != goal || len(a.Failures(end)) != 1 {
		t.Errorf("the alerts are %+v, the last is at %v, and the marks are %v", shown, last, a.Failures(end))
	}
	later := end + failurePause + time.Second
	giveUp(later, 0, view.NoWay, 1)
	giveUp(later, 0, view.TargetLost, 2)
	if shown := a.Shown(later); len(shown) != 2 || shown[0].Text != "A unit found no way there" {
		t.Errorf("later the alerts are %+v", shown)
	}
	if marks := a.Failures(later + 2*AlertLife); len(marks) > 0 {
		t.Errorf("the marks %v stay", marks)
	}
}

func TestAWalledInFactorySaysSo(t *testing.T) {
	r := assets.Rules()
	a, factory := NewAlerts(r, nil), view.Unit{Type: r.Find("land_factory"), Built: view.Full, Conduct: view.Blocked}
	f := &view.Frame{Seat: view.Everyone}
	f.Events = []view.Event{{Kind: view.GaveUp, Reason: view.NoWay, Type: factory.Type, Owner: f.Seat}}
	a.Observe(f, 0)
	status, worrying := Activity(r, f, &factory)
	got := a.Shown(0)
	if len(got) != 1 || got[0].Text != "Land factory has no way out" ||
		status != "No way out" || !worrying {
		t.Errorf("the alerts are %+v, and the status is %q", got, status)
	}
}

func TestEveryConductHasWordsAndThoseThatWorryComeFirst(t *testing.T) {
	r := assets.Rules()
	for conduct := view.Obeying + 1; conduct < view.Conducts; conduct++ {
		u := view.Unit{Type: r.Find("tank"), Built: view.Full, Conduct: conduct}
		if got, _ := Activity(r, &view.Frame{Seat: view.Everyone}, &u); got == "" || got == "Idle" {
			t.Errorf("conduct %d reads %q", conduct, got)
		}
	}
	counts := Conducts{view.Obeying: 50, view.Engaging: 30, view.Blocked: 2, view.Retreating: 5}
	if got, worrying := counts.Headline(); got != "Retreating: 5" || !worrying {
		t.Errorf("the headline is %q", got)
	}
	if got := counts.All(); got != "Fighting: 30\nWaiting for a way: 2\nRetreating: 5" {
		t.Errorf("the list is %q", got)
	}
}
