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
	if giveUp(time.Second, 0, view.NoWay, 2, 3, 4) != None {
		t.Error("stragglers sound the alert again")
	}
	last, _ := a.Last()
	shown := a.Shown(time.Second)
	if len(shown) != 1 || shown[0].Text != "4 units found no way there" || last != goal || len(a.Failures(0)) != 1 {
		t.Errorf("the alerts are %+v, the last is at %v, and the marks are %v", shown, last, a.Failures(0))
	}
	later := failureTime + time.Second
	giveUp(later, 0, view.NoWay, 1)
	giveUp(later, 0, view.TargetLost, 2)
	if shown := a.Shown(later); len(shown) != 2 || shown[0].Text != "A unit found no way there" {
		t.Errorf("later the alerts are %+v", shown)
	}
	if marks := a.Failures(later + 2*AlertLife); len(marks) > 0 {
		t.Errorf("the marks %v stay", marks)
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
