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
	}
}

func (c *Controller) doSingle(action actions.Action) {
	switch action {
	case actions.Upgrade:
		c.Upgrade(!c.input.Alt)
	case actions.NextBuildPage:
		c.TurnPage()
	case actions.Commander:
		c.SelectCommander()
	case actions.WholeArmy:
		c.SelectArmy()
	case actions.IdleEngineer:
		c.SelectIdle()
	case actions.IdleFactory:
		c.SelectIdleFactory()
	case actions.RemoveOrder:
		c.RemoveOrder()
	case actions.InsertOrders:
		c.input.latches.Insert = (c.input.latches.Insert + 1) % order.Insertions
	case actions.Ping:
		c.pingKey = true
	default: // a way to select, or the screen's own
		c.selectBy(action)
	}
}
