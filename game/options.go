package game

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/store"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/render/widget"
)

// options is the settings dialog. Changes show at once, and are stored when it closes.
type options struct {
	scales []int
	labels []widget.Option
}

func newOptions(a *app) *options {
	o := &options{scales: []int{store.MinScale, 90, 100, 110, 125, 150, 175, store.MaxScale, a.settings.Scale}}
	slices.Sort(o.scales)
	o.scales = slices.Compact(o.scales)
	for _, scale := range o.scales {
		o.labels = append(o.labels, widget.Option{Label: fmt.Sprint(scale, "%")})
	}
	return o
}

// labelled cuts a row off a form, writes its label, and returns the room for its control.
func labelled(u *widget.UI, form *widget.Rect, label string) widget.Rect {
	row := form.CutTop(widget.RowHeight, widget.Gap)
	u.Text(row.CutLeft(150, widget.Gap), label, widget.Body().In(widget.Muted))
	return row
}

func nameField(a *app, form *widget.Rect) bool {
	return a.ui.Field(labelled(a.ui, form, "Your name"), "Name", &a.settings.Name, "What the others will see", lobby.MaxName)
}

func (o *options) update(a *app) {
	const rows = 9
	u, s := a.ui, &a.settings
	form := u.Dialog("Settings", 520, widget.SheetChrome+rows*(widget.RowHeight+widget.Gap)+widget.Gap)
	nameField(a, &form)
	for _, volume := range []struct {
		label   string
		percent *int
	}{{"Volume", &s.Volume}, {"Effects", &s.Effects}, {"Music", &s.Music}} {
		row := labelled(u, &form, volume.label)
		figure := row.CutRight(44, 0)
		if u.Slider(row, volume.label, volume.percent) {
			a.applyVolumes()
			a.sound.Play(sound.Click)
		}
		u.Text(figure, fmt.Sprint(*volume.percent, "%"), widget.Body().At(widget.Right))
	}

	row := labelled(u, &form, "Interface scale")
	if i, changed := u.Choice(row.CutLeft(110, 12), "Interface scale", o.labels, slices.Index(o.scales, s.Scale), widget.Plain); changed {
		s.Scale = o.scales[i]
	}
	if s.Scale > 100 && u.Pixels() == widget.Scale(a.width, a.height, a.display, 1000) {
		u.Text(row, "As large as this window allows", widget.Small())
	}
	u.Toggle(labelled(u, &form, "Full screen"), "Full screen", &s.FullScreen)
	u.Toggle(labelled(u, &form, "Scroll at the edges"), "Scroll at the edges", &s.EdgeScroll)
	u.Toggle(labelled(u, &form, "Hints for first steps"), "Hints", &s.Hints)

	footer := form.CutBottom(widget.RowHeight, 0)
	if u.Button(footer.CutRight(buttonWidth, 0), "Done", widget.Primary) || u.Key(ebiten.KeyEscape) {
		a.options = nil
		a.save()
	}
	u.Focus("Done")
}
