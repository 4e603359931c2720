package control

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/view"
)

func TestAWatcherSelectsAnyonesUnitsAndOrdersNone(t *testing.T) {
	for name, becomeWatcher := range map[string]func(*view.Frame){
		"a spectator":       func(f *view.Frame) { f.Seat = view.Everyone },
		"a defeated player": func(f *view.Frame) { f.Players[me].Defeated = true },
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlayer(t)
			becomeWatcher(p.frame)
			friend := p.add(ally, "tank", 5, 5)
			first, second := p.add(enemy, "tank", 10, 5), p.add(enemy, "tank", 15, 5)
			raider, factory := p.add(enemy, "raider", 20, 5), p.add(enemy, "land_factory", 10, 15)

			p.dragWith(&p.in.Left, at(1, 1), at(30, 20))
			p.wantSelected(first, second, raider)
			p.Narrow(p.kind("raider"))
			p.wantSelected(raider)
			p.left(p.on(first))
			p.left(p.on(first))
			p.wantSelected(first, second)

			p.wait()
			p.in.Shift = true
			p.left(p.on(friend))
			p.left(p.on(factory))
			p.left(p.on(second))
			p.wantSelected(friend, first, factory)
			p.right(at(30, 30))
			p.want()
		})
	}
}
