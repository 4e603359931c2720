package widget

import (
	"slices"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"
)

// Option is an entry of a choice. It is known by its place in the list.
type Option struct {
	Label  string
	Remark string // shown faintly at the right, in the open list
	Swatch Colour // 0 for none
}

// Options returns plain options.
func Options(labels ...string) []Option {
	options := make([]Option, len(labels))
	for i, label := range labels {
		options[i].Label = label
	}
	return options
}

// openList is the one choice whose options are shown.
type openList struct {
	owner   controlID
	anchor  Rect
	options []Option
	current int
	seen    bool // its choice was described in this frame
	picked  bool // current is to be handed to its choice
}

const optionHeight = 28

// Choice shows options[current], and opens the list of them all when pressed.
// It returns the option that the player picked, and whether that is another one.
func (u *UI) Choice(r Rect, label Label, options []Option, current int, look Look) (int, bool) {
	s := u.press(label, r, look&Disabled != 0)
	picked := current
	if step := u.sideways(s); step != 0 {
		picked = (current + step + len(options)) % len(options)
	}
	if s.Clicked {
		u.list = openList{owner: u.scoped(label.ID), current: current}
	}
	if u.list.owner == u.scoped(label.ID) && look&Disabled == 0 {
		if u.list.picked {
			picked = min(u.list.current, len(options)-1)
			u.list = openList{}
		} else {
			u.list.anchor, u.list.options = r, slices.Clone(options)
			u.list.seen = true
			look |= Lit
		}
	}
	ink := u.plate(r, corner, look, s)
	inner := r.Inset(10, 0)
	if look&Disabled == 0 {
		u.Icon(inner.CutRight(12, 4).Middle().Around(12), IconDown, Muted.Mix(Accent, s.Glow))
	} else {
		ink = Muted
	}
	u.option(inner, options[picked], ink)
	return picked, picked != current
}

func (u *UI) option(r Rect, o Option, ink Colour) {
	if o.Swatch != 0 {
		u.Shade(r.CutLeft(14, Gap).Centred(14, 14), corner, o.Swatch.Mix(White, 0.15), o.Swatch)
	}
	u.Text(r, o.Label, Body().In(ink))
}

func (u *UI) showList() {
	list := &u.list
	if !list.seen {
		*list = openList{}
		return
	}
	list.seen = false
	u.beginModal()
	step := float64(optionHeight)
	if u.Touch() {
		step = Finger
	}
	length := float64(len(list.options)) * step
	area := Rect{W: list.anchor.W, H: min(length+Gap, u.window.H-2*Gap)}
	area = u.beside(list.anchor, area, false)
	u.popup(area)
	u.Scope("option")
	sight := area.Inset(Gap/2, Gap/2)
	if !u.live() || u.showFocus {
		at := float64(list.current)
		if focused, err := strconv.Atoi(u.focus.id); err == nil && u.focus.scope == u.scope {
			at = float64(focused)
		}
		// With its neighbours, to which the arrows can then go.
		u.Reveal("options", (at-1)*step, (at+2)*step, sight.H)
	}
	u.Scroll("options", sight, sight.W, length, func(rows Rect) {
		for i, o := range list.options {
			row := rows.CutTop(step, 0)
			s := u.press(Label{strconv.Itoa(i), o.Label}, row, false)
			u.Fill(row, corner, Raised.Mix(Accent, 0.15).Fade(s.Glow))
			u.option(row.Inset(6, 0), o, Ink.Mix(Accent, float64(b2i(i == list.current))))
			u.Text(row.Inset(6, 0), o.Remark, Small().At(Right))
			if s.Clicked {
				list.current, list.picked = i, true
				u.focus = list.owner
			}
		}
	})
	switch {
	case list.picked:
	case u.Key(ebiten.KeyEscape), u.live() && u.in.Left.Pressed && !area.Contains(u.pointer):
		u.focus = list.owner
		*list = openList{}
	default:
		u.Focus(strconv.Itoa(min(list.current, len(list.options)-1)))
	}
	u.Scope("")
}

func b2i(b bool) int {
	if b {
		return 1
	}
	return 0
}
