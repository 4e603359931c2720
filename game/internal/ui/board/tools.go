package board

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/blueprint"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// tool is a tile in the tray for an action that is no command. Its name and its tooltip are the action's.
type tool struct {
	action actions.Action
	icon   widget.Icon
	word   msg.Code
	// applies keeps it off a newcomer's screen until it is of use. Its key works all the same.
	applies func(*Board) bool
	lit     func(*Board) bool     // or nil
	state   func(*Board) msg.Code // or nil: its word, if that changes
}

var tools = []tool{
	quotaTool, inTurnTool,
	insertTool,
	pickBlueprintTool, saveBlueprintTool,
	shapeTool(blueprint.Row), shapeTool(blueprint.Grid), shapeTool(blueprint.Outline),
}

func (p *console) toolTile(t tool) actionTile {
	look := widget.Lit.If(t.lit != nil && t.lit(p.Board))
	if t.state != nil {
		t.word = t.state(p.Board)
	}
	return actionTile{action: t.action, name: t.action.Row().Name, icon: t.icon, word: lang.Text(t.word), look: look}
}

// occasional has the commands whose tiles show only when they apply, and not whenever the selection takes them.
var occasional = map[order.Kind]func(*Board) bool{
	order.SetPriority: (*Board).offersPriority,
	order.CopyFactory: (*Board).offersCopy,
	order.Skip:        (*Board).offersSkip,
}

func (b *Board) offers(kind order.Kind) bool {
	applies := occasional[kind]
	return applies == nil || applies(b)
}
