package game

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/sim"
)

// chooseAmong is a choice of numbers. One that a file has put there joins the steps.
func chooseAmong[T cmp.Ordered](u *widget.UI, r widget.Rect, name string, value *T, label func(T) string, steps ...T) {
	chooseAmongAs(u, r, name, widget.Plain, value, label, steps...)
}

func chooseAmongAs[T cmp.Ordered](u *widget.UI, r widget.Rect, name string, look widget.Look, value *T, label func(T) string, steps ...T) {
	steps = slices.Compact(slices.Sorted(slices.Values(append(steps, *value))))
	options := make([]widget.Option, len(steps))
	for i, step := range steps {
		options[i].Label = label(step)
	}
	i, _ := u.Choice(r, name, options, slices.Index(steps, *value), look)
	*value = steps[i]
}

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

func (r *roster) showOptions(u *widget.UI, area widget.Rect, columns int) {
	o, look := r.options, widget.Disabled.If(!r.inCharge())
	cell := func(i int, caption string) widget.Rect {
		c := area.Cell(i, columns, 4/columns, widget.Gap)
		u.Text(c.CutTop(14, 4), caption, widget.Caption())
		return c
	}
	either := func(i int, name string, value *bool, no, yes string) {
		picked, _ := u.Choice(cell(i, name), name, widget.Options(no, yes), count(*value), look)
		*value = picked == 1
	}
	either(0, "Victory", &o.Annihilation, "Commander", "Annihilation")
	either(1, "Fog of war", &o.NoFog, "On", "Off")
	chooseAmongAs(u, cell(2, "Starting stores"), "Resources", look, &o.HeadStart, extra("As usual"), 0, 100, 300, 1000, sim.MaxHeadStart)
	chooseAmongAs(u, cell(3, "Unit limit"), "Unit limit", look, &o.UnitLimit, hud.Count[int32], 100, 250, 500, 1000, 2000, sim.DefaultUnitLimit, 10_000)
	if o != r.options {
		r.editor.SetOptions(o)
	}
}

// goal says how the match is won.
func goal(o sim.Options) string {
	if o.Annihilation {
		return "Destroy every enemy unit and building."
	}
	return "Destroy every enemy commander."
}
