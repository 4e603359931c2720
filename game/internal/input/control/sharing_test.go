package control

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
)

// helping has a tank and an engineer of the player's, and then two tanks of an ally who shares control.
func helping(t *testing.T) (*player, []order.UnitID) {
	p := newPlayer(t)
	p.seen.Players[ally].Helpers.Set(me, true)
	return p, ids(
		p.add(me, "tank", 5, 5), p.add(me, "engineer", 20, 5), p.add(ally, "tank", 23, 5), p.add(ally, "tank", 26, 5))
}

func TestBoxesAndKeysPreferThePlayersOwnUnits(t *testing.T) {
	p, units := helping(t)
	p.key("F2")
	p.wantSelected(units[0])
	p.dragWith(&p.in.Left, at(18, 2), at(30, 8))
	p.wantSelected(units[1])
	p.dragWith(&p.in.Left, at(22, 2), at(30, 8))
	p.wantSelected(units[2:]...)
	p.left(p.on(units[2]))
	p.left(p.on(units[2]))
	p.wantSelected(units[2:]...)

	p.seen.Players[me].Defeated = true
	p.seen.Units = p.seen.Units[2:]
	p.Deselect()
	p.key("F2")
	p.wantSelected(units[2:]...)
}

func TestAMixedSelectionGetsOneOrderUntilControlIsTakenBack(t *testing.T) {
	p, units := helping(t)
	p.Tap(Pointer{At: p.on(units[2]), Unit: units[2]})
	p.in.Shift = true
	p.key("F2")
	p.in.Shift = false
	p.SetGroup(1)
	p.right(at(10, 20))
	p.want(order.Command{Kind: order.Move, Units: ids(units[0], units[2]), Pos: at(10, 20)})
	p.seen.Players[ally].Helpers = 0
	p.Observe(p.seen)
	p.wantSelected(units[0])
}

func TestOnlyTheOwnerDestroysOrGivesAway(t *testing.T) {
	p, units := helping(t)
	p.left(p.on(units[2]))
	p.key("Delete")
	p.wantRefusal("Only their owner can do that.")
	p.replace(units)
	if got := p.Giftable(); len(got) != 2 {
		t.Errorf("%v could be given", got)
	}
	p.key("Delete")
	p.want(order.Command{Kind: order.SelfDestruct, Units: units[:2], On: true})
}

func TestSharingShowsBeforeItHasRun(t *testing.T) {
	p := newPlayer(t)
	p.Share(ally, true)
	if !p.Frame().Players[me].Helpers.Has(ally) || p.seen.Players[me].Helpers != 0 {
		t.Error("the forecast lacks it, or the frame itself was changed")
	}
	p.want(order.Command{Kind: order.Share, To: ally, On: true})
}

func TestOnlyTheOwnerReplacesAQueueByACopy(t *testing.T) {
	p, _ := helping(t)
	model, own := p.add(me, "land_factory", 8, 14), p.add(me, "land_factory", 18, 14)
	theirs := p.add(ally, "land_factory", 28, 14)
	p.replace(ids(theirs))
	p.key("Alt+M")
	p.wantRefusal("Only their owner can do that.")
	p.replace(ids(own, theirs))
	p.key("Alt+M")
	p.left(p.on(model))
	p.want(order.Command{Kind: order.CopyFactory, Units: ids(own), Target: model})
}

func TestAQuotaIsRaisedForEachOwnerOfTheSelectedFactories(t *testing.T) {
	p, _ := helping(t)
	theirs, own := p.add(ally, "land_factory", 28, 14), p.add(me, "land_factory", 18, 14)
	p.add(ally, "land_factory", 8, 14)
	tank := p.kind("tank")
	p.replace(ids(theirs))
	p.key("Alt+L")
	p.clickTile("Shift", "tank")
	if p.Factories() != 1 {
		t.Errorf("the player is said to have %d factories", p.Factories())
	}
	p.Take()
	p.replace(ids(theirs, own))
	p.key("Alt+L")
	p.clickTile("", "tank")
	if got := p.Quota(tank); got != (Quota{Have: 1, Want: 1, Kept: true}) {
		t.Errorf("the tile shows %+v, and not the player's own", got)
	}
	p.want(
		order.Command{Kind: order.SetQuota, Units: ids(own), Type: tank, Count: 1},
		order.Command{Kind: order.SetQuota, Units: ids(theirs), Type: tank, Count: 6})
}

func TestAnAllysExtractorsShowTheTurnsThatThePlayerGaveThem(t *testing.T) {
	p, _ := helping(t)
	p.replace(ids(p.add(ally, "extractor", 30, 30), p.add(ally, "extractor", 36, 30)))
	p.UpgradeInTurn()
	if got := p.Badges(); len(got) != 2 || got[1].Turn != 2 {
		t.Errorf("the badges are %+v", got)
	}
}
