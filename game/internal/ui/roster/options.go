package roster

import (
	"fmt"

	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
)

// extra labels a percentage on top of the usual.
func extra(none string) func(int32) string {
	return func(percent int32) string {
		if percent == 0 {
			return none
		}
		return fmt.Sprintf("+%d%%", percent)
	}
}

// optionsHeight is that of the options, with controls of a height in two columns or four.
func optionsHeight(control float64, columns int) float64 {
	return float64(4/columns)*(18+control+widget.Gap) - widget.Gap
}

func (r *Roster) showOptions(u *widget.UI, area widget.Rect, columns int) {
	o, look := r.Options, widget.Disabled.If(!r.inCharge())
	cell := func(i int, caption string) widget.Rect {
		c := area.Cell(i, columns, 4/columns, widget.Gap)
		u.Text(c.CutTop(14, 4), caption, widget.Caption())
		return c
	}
	either := func(i int, name string, value *bool, no, yes string) {
		picked, _ := u.Choice(cell(i, name), widget.Named(name), widget.Options(no, yes), kit.If(*value, 1, 0), look)
		*value = picked == 1
	}
	either(0, "Victory", &o.Annihilation, "Commander", "Annihilation")
	either(1, "Fog of war", &o.NoFog, "On", "Off")
	kit.ChooseAmong(u, cell(2, "Starting stores"), widget.Named("Resources"), look, &o.HeadStart, extra("As usual"), 0, 100, 300, 1000, sim.MaxHeadStart)
	kit.ChooseAmong(u, cell(3, "Unit limit"), widget.Named("Unit limit"), look, &o.UnitLimit, hud.Count[int32], 100, 250, 500, 1000, 2000, sim.DefaultUnitLimit, 10_000)
	if o != r.Options {
		r.Editor.SetOptions(o)
	}
}
