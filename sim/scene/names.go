package scene

import (
	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file has the words of a scene's file for the simulation's constants. They never change.

func commandNames() [order.Kinds]string {
	return [order.Kinds]string{
		order.Move:          "move",
		order.AttackMove:    "attack_move",
		order.Patrol:        "patrol",
		order.Attack:        "attack",
		order.Guard:         "guard",
		order.Repair:        "repair",
		order.Reclaim:       "reclaim",
		order.Build:         "build",
		order.Stop:          "stop",
		order.HoldFire:      "hold_fire",
		order.Pause:         "pause",
		order.Repeat:        "repeat",
		order.Produce:       "produce",
		order.Cancel:        "cancel",
		order.SelfDestruct:  "self_destruct",
		order.Resign:        "resign",
		order.OfferDraw:     "offer_draw",
		order.GiveUnits:     "give_units",
		order.GiveResources: "give_resources",
		order.Ping:          "ping",
		order.AnswerDraw:    "answer_draw",
		order.SetStance:     "stance",
		order.Retreat:       "retreat",
		order.SetTarget:     "set_target",
		order.Prefer:        "prefer",
		order.TurnDoor:      "turn_door",
		order.Skip:          "skip",
		order.ResizeBatch:   "resize_batch",
		order.MoveBatch:     "move_batch",
		order.SkipBatch:     "skip_batch",
		order.SetQuota:      "quota",
		order.CopyFactory:   "copy_factory",
		order.SetPriority:   "priority",
		order.MoveOrder:     "move_order",
		order.RemoveOrder:   "remove_order",
		order.Share:         "share_control",
	}
}

func stanceNames() [order.Stances]string {
	return [order.Stances]string{order.Manoeuvre: "manoeuvre", order.HoldPosition: "hold_position", order.Roam: "roam"}
}

func classNames() [order.Classes]string {
	return [order.Classes]string{
		order.AnyClass:       "any",
		order.CommanderClass: "commander",
		order.BuilderClass:   "builder",
		order.HeavyClass:     "heavy",
		order.ArtilleryClass: "artillery",
		order.AntiAirClass:   "anti_air",
		order.DefenceClass:   "defence",
		order.EconomyClass:   "economy",
	}
}

func conductNames() [view.Conducts]string {
	return [view.Conducts]string{
		view.Obeying:    "obeying",
		view.Engaging:   "engaging",
		view.Evading:    "evading",
		view.Returning:  "returning",
		view.Searching:  "searching",
		view.Blocked:    "blocked",
		view.Retreating: "retreating",
		view.Mending:    "mending",
	}
}

func (t table) stance() order.Stance {
	names := stanceNames()
	return order.Stance(t.choice("stance", names[:]...))
}

// side returns AnySide for a key that is left out.
func (t table) side(key string) grid.Side {
	side := grid.South + grid.Side(t.choice(key, "south", "west", "north", "east"))
	if !t.has(key) {
		return grid.AnySide
	}
	return side
}

// facing is a side, or degrees clockwise from the east.
func (t table) facing() fixed.Angle {
	const key, circle = "facing", 360
	if n := t.Node.Child(key); n != nil && n.Kind == datafile.String {
		return t.side(key).Outwards()
	}
	degrees, _ := t.Number(key, t.Take(key, datafile.MayHave), datafile.Range{Low: -circle * one, High: circle * one})
	return fixed.Angle(degrees.Scale(2*int64(fixed.Half), circle))
}
