// Package commands is the interface's table of commands: for each that a player gives to units, its key,
// its tile, its icon and its words. What a command does, and to whom, is in [order.Kind.Spec].
//
// Mouse, touch, key bindings and the HUD all read this table, so a new command needs only a row.
package commands

import (
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// Tile is a place in the grid of commands, which has room for four columns of three.
// Of commands that share a tile, it shows the first that the selection heeds.
type Tile struct{ Column, Row int }

// Tray is in place of a tile. The tray lies above the grid, has only what the selection heeds, and grows with that.
var Tray = Tile{-1, -1}

// Command is how the interface offers a kind of command.
type Command struct {
	Kind    order.Kind
	Setting string // the name of its key in the settings, which must never change
	Key     string // its usual chord, such as "A" or "Alt+Comma"
	Tile    Tile
	Icon    string
	Choice  *Choice // if it chooses among values

	Name      msg.Code
	ShortName msg.Code // for its tile, if Name does not fit
	Use       msg.Code
	TouchUse  msg.Code // if fingers give it in another way
	Status    msg.Code // of a unit that carries it out, or has it switched on
}

// All is in the order of the dialog of keys. It must not be changed.
var All = []Command{{
	Kind: order.Move, Setting: "move", Key: "M", Tile: Tile{0, 0}, Icon: "move",
	Name: "command.move", Use: "command.move_use", TouchUse: "command.move_touch", Status: "command.move_status",
}, {
	Kind: order.AttackMove, Setting: "attack_move", Key: "A", Tile: Tile{1, 0}, Icon: "attack_move",
	Name: "command.attack_move", ShortName: "command.attack_move_short", Use: "command.attack_move_use",
	Status: "command.attack_move_status",
}, {
	Kind: order.Patrol, Setting: "patrol", Key: "P", Tile: Tile{3, 0}, Icon: "patrol",
	Name: "command.patrol", Use: "command.patrol_use", TouchUse: "command.patrol_touch", Status: "command.patrol_status",
}, {
	Kind: order.Attack, Setting: "attack", Key: "F", Tile: Tile{2, 0}, Icon: "attack",
	Name: "command.attack", Use: "command.attack_use", TouchUse: "command.attack_touch", Status: "command.attack_status",
}, {
	Kind: order.Guard, Setting: "guard", Key: "G", Tile: Tile{1, 1}, Icon: "guard",
	Name: "command.guard", Use: "command.guard_use", Status: "command.guard_status",
}, {
	Kind: order.Repair, Setting: "repair", Key: "J", Tile: Tile{0, 2}, Icon: "repair",
	Name: "command.repair", Use: "command.repair_use", TouchUse: "command.repair_touch", Status: "command.repair_status",
}, {
	Kind: order.Reclaim, Setting: "reclaim", Key: "D", Tile: Tile{1, 2}, Icon: "reclaim",
	Name: "command.reclaim", Use: "command.reclaim_use", TouchUse: "command.reclaim_touch",
	Status: "command.reclaim_status",
}, {
	Kind: order.Stop, Setting: "stop", Key: "S", Tile: Tile{0, 1}, Icon: "stop",
	Name: "command.stop", Use: "command.stop_use",
}, {
	Kind: order.HoldFire, Setting: "hold_fire", Key: "H", Tile: Tile{2, 1}, Icon: "hold_fire",
	Name: "command.hold_fire", Use: "command.hold_fire_use", Status: "command.hold_fire_status",
}, {
	Kind: order.SetStance, Setting: "stance", Key: "O", Tile: Tray, Icon: "manoeuvre", Choice: &stances,
	Name: "command.stance", Use: "command.stance_use",
}, {
	Kind: order.Retreat, Setting: "retreat", Key: "Semicolon", Tile: Tray, Icon: "retreat", Choice: &retreats,
	Name: "command.retreat", Use: "command.retreat_use",
}, {
	Kind: order.Prefer, Setting: "prefer", Key: "Quote", Tile: Tray, Icon: "prefer", Choice: &classes,
	Name: "command.prefer", Use: "command.prefer_use",
}, {
	Kind: order.SetTarget, Setting: "set_target", Key: "I", Tile: Tray, Icon: "set_target",
	Name: "command.set_target", ShortName: "command.set_target_short", Use: "command.set_target_use",
	TouchUse: "command.set_target_touch",
}, {
	Kind: order.TurnDoor, Setting: "turn_door", Key: "BracketRight", Tile: Tray, Icon: "door", Choice: &doors,
	Name: "command.turn_door", ShortName: "command.turn_door_short", Use: "command.turn_door_use",
}, {
	Kind: order.Skip, Setting: "skip", Key: "Backslash", Tile: Tray, Icon: "skip",
	Name: "queue.skip", ShortName: "queue.skip_short", Use: "queue.skip_use",
}, {
	Kind: order.SetPriority, Setting: "priority", Key: "Alt+K", Tile: Tray, Icon: "priority", Choice: &priorities,
	Name: "factories.priority", Use: "factories.priority_use",
}, {
	Kind: order.CopyFactory, Setting: "copy_factory", Key: "Alt+M", Tile: Tray, Icon: "copy",
	Name: "factories.copy", ShortName: "factories.copy_short", Use: "factories.copy_use", TouchUse: "factories.copy_touch",
}, {
	Kind: order.Pause, Setting: "pause_work", Key: "K", Tile: Tile{3, 1}, Icon: "pause",
	Name: "command.pause", ShortName: "command.pause_short", Use: "command.pause_use", Status: "command.pause_status",
}, {
	Kind: order.Repeat, Setting: "repeat", Key: "L", Tile: Tile{0, 2}, Icon: "repeat",
	Name: "command.repeat", Use: "command.repeat_use",
}, {
	Kind: order.Cancel, Setting: "cancel", Key: "Backspace", Tile: Tile{2, 2}, Icon: "cross",
	Name: "command.cancel", Use: "command.cancel_use",
}, {
	Kind: order.SelfDestruct, Setting: "self_destruct", Key: "Delete", Tile: Tile{3, 2}, Icon: "blast",
	Name: "command.self_destruct", ShortName: "command.self_destruct_short", Use: "command.self_destruct_use",
}}

// Of returns the row of a kind, or the zero Command for one that the player gives in another way.
func Of(kind order.Kind) Command {
	for i := range All {
		if All[i].Kind == kind {
			return All[i]
		}
	}
	return Command{}
}
