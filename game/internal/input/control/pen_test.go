package control

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

func (p *player) holdPingKey() {
	p.in.PingHeld = true
	p.key("Backquote")
}

func (p *player) liftPingKey() {
	p.in.PingHeld = false
	p.step()
}

func TestADragWithTheKeyHeldDrawsAndDoesNothingElse(t *testing.T) {
	p := newPlayer(t)
	units := p.command("engineer")
	p.key("Q")
	p.holdPingKey()
	p.hold(&p.in.Left, at(10, 10), at(20, 10))
	p.hover(at(20, 99))
	if len(p.Stroke()) != 3 {
		t.Errorf("the line in hand is %v", p.Stroke())
	}
	p.liftPingKey() // too early, which does no harm
	p.letGo(&p.in.Left)
	want := []fixed.Vec{at(10, 10), at(20, 10), p.field.Clamp(at(20, 99))}
	if out := p.Take(); !slices.Equal(out.Stroke, want) || out.Ping || out.Commands != nil {
		t.Errorf("got %+v", out)
	}
	if aimed, _ := p.Aim(); aimed != order.Build {
		t.Error("the building in hand is gone")
	}
	p.wantSelected(units...)
}

func TestTheKeyPingsOnlyWhenItIsTapped(t *testing.T) {
	p := newPlayer(t)
	p.hover(at(5, 5))
	p.holdPingKey()
	p.hover(at(9, 9))
	if p.Take().Ping {
		t.Error("it pings while the key is down")
	}
	p.wait() // a slow frame
	p.liftPingKey()
	if out := p.Take(); !out.Ping || out.PingAt != at(5, 5) {
		t.Errorf("a tap gave %+v", out)
	}
	p.holdPingKey()
	p.wait()
	p.step()
	p.liftPingKey()
	if p.Take().Ping {
		t.Error("a long press pings")
	}
}

func TestARightClickDropsTheLineInHandOrElseErases(t *testing.T) {
	p := newPlayer(t)
	p.command("tank")
	p.holdPingKey()
	p.hold(&p.in.Left, at(10, 10), at(20, 10))
	p.tap(&p.in.Right)
	p.letGo(&p.in.Left)
	if out := p.Take(); out.Stroke != nil || out.EraseDrawings || out.Commands != nil {
		t.Errorf("in a line it gave %+v", out)
	}
	p.right(at(5, 5))
	p.liftPingKey()
	if out := p.Take(); !out.EraseDrawings || out.Ping || out.Commands != nil {
		t.Errorf("it gave %+v", out)
	}
}

func TestAScribbleKeepsItsEndsWithinTheLimitAndTheTileLastsForMore(t *testing.T) {
	p := newPlayer(t)
	p.AimPing()
	p.hold(&p.in.Left, at(1, 1), at(2, 2))
	for i := range 1500 {
		p.hover(at(float64(i*7%60), float64(i*13%61)))
	}
	p.hover(at(1, 1))
	p.letGo(&p.in.Left)
	got := p.Take().Stroke
	if len(got) != client.MaxStrokePoints || got[0] != at(1, 1) || got[len(got)-1] != at(1, 1) || !p.AimsPing() {
		t.Errorf("got %d points: %v", len(got), got)
	}
}
