package control

import (
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/order"
)

// Do hands an action, of a key or of a tile, to the part that it is for.
func (c *Controller) Do(action actions.Action) {
	switch row := action.Row(); {
	case row.Kind != order.None:
		c.Order(row.Kind)
	case row.Series != "":
		c.doNumbered(row.Series, row.Number)
	default:
		c.doSingle(action)
	}
}

// DoOnceOrTwice takes a click on a tile that does more when it is clicked twice, and reports whether this is that.
func (c *Controller) DoOnceOrTwice(once, twice actions.Action) bool {
	if !c.input.repeated(once, 0, DoubleTime) {
		c.Do(once)
		return false
	}
	click := c.input.repeat
	c.Do(twice)
	c.input.repeat = click // a third is no first
	return true
}

func (c *Controller) doNumbered(series actions.Series, number int) {
	switch series {
	case actions.BuildTile:
		if tiles := c.Grid(); number <= len(tiles) {
			c.Choose(tiles[number-1], !c.input.Alt)
		}
	case actions.Group:
		c.RecallGroup(number)
	case actions.StoreGroup:
		c.SetGroup(number)
	case actions.AutoGroup:
		c.SetAutoGroup(number)
	}
}

func (c *Controller) doSingle(action actions.Action) {
	switch action {
	case actions.Upgrade:
		c.Upgrade(!c.input.Alt)
	case actions.UpgradeInTurn:
		c.UpgradeInTurn()
	case actions.Quota:
		c.toggleQuotas()
	case actions.NextBuildPage:
		c.TurnPage()
	case actions.Commander:
		c.SelectCommander()
	case actions.ListWays:
		c.toggleWays()
	case actions.Follow:
		c.toggleTracking()
	case actions.IdleEngineer:
		c.SelectIdle()
	case actions.IdleFactory:
		c.SelectIdleFactory()
	case actions.RemoveOrder:
		c.RemoveOrder()
	case actions.InsertOrders:
		c.input.latches.Insert = (c.input.latches.Insert + 1) % order.Insertions
		if c.input.latches.Insert == order.LeastDetour && c.OnlyBuildings() { // units have no detour in a factory
			c.input.latches.Insert = order.Last
		}
	case actions.DragShape:
		c.stepShape()
	case actions.PickBlueprint:
		c.pickBlueprint()
	case actions.SaveBlueprint:
		c.saveBlueprint(c.doorOf, c.selector)
	case actions.Ping:
		c.pingStruck = true
	case actions.EraseDrawings:
		c.EraseDrawings()
	default: // a way to select, or the screen's own
		c.selectBy(action)
	}
}
