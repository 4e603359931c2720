package widget

// SheetChrome is the height that a sheet's title and margins take.
const SheetChrome = sheetTitle + 2*Pad - 4

const sheetTitle = 56

// Sheet paints a titled panel in the middle of the window, and returns the room inside it.
func (u *UI) Sheet(title string, width, height float64) Rect {
	return u.titled(u.centred(width, height), title)
}

// Dialog is a sheet that dims all that was described before it, and takes its input.
func (u *UI) Dialog(title string, width, height float64) Rect {
	return u.titled(u.Plate(width, height), title)
}

// Plate is a dialog without a title or margins.
func (u *UI) Plate(width, height float64) Rect {
	u.descend()
	u.Cover(u.window)
	u.Fill(u.window, 0, Night.Fade(0.62))
	return u.centred(width, height)
}

func (u *UI) centred(width, height float64) Rect {
	r := u.window.Centred(width, min(height, u.window.H-2*Gap))
	u.Panel(r)
	return r
}

func (u *UI) titled(r Rect, title string) Rect {
	head := r.CutTop(sheetTitle, 0).Inset(Pad, 0)
	u.Text(head.Moved(0, 2), title, Heading(18))
	u.Sweep(Rect{head.X, head.Bottom(), head.W, 1}, Edge, Edge.Fade(0.15))
	u.Fill(Rect{head.X, head.Bottom() - 1, 48, 2}, 0, Accent)
	return r.Inset(Pad, Pad-2)
}

func (u *UI) descend() {
	u.depth++
	u.deepest, u.scope = u.depth, ""
	u.painter.raise()
}

// Tooltip shows a plaque above the anchor once the frame ends. paint is given the room inside it.
func (u *UI) Tooltip(anchor Rect, width, height float64, paint func(Rect)) {
	const margin = 10
	u.tooltip = func() {
		area := u.beside(anchor, Rect{W: width + 2*margin, H: height + 2*margin}, true)
		u.plaque(area)
		paint(area.Inset(margin, margin))
	}
}

// Remark shows a few words as a tooltip when the pointer lingers on a control.
func (u *UI) Remark(s State, anchor Rect, words string) {
	if !s.Lingered {
		return
	}
	style := Small().In(Ink)
	width := min(u.Width(words, style)+2, 260)
	u.Tooltip(anchor, width, u.Height(words, width, style), func(r Rect) { u.Paragraph(&r, words, style, 0) })
}

// plaque is the plate of something that floats.
func (u *UI) plaque(r Rect) {
	u.Halo(r.Inset(-2, -2).Moved(0, 4), 12, Night.Fade(0.8))
	u.Fill(r, corner+1, Well.Mix(Surface, 0.6))
	u.Outline(r, corner+1, 1, Edge)
}

// beside places r above or below the anchor, or on its other side if there is no room, within the window.
func (u *UI) beside(anchor, r Rect, above bool) Rect {
	const gap = 6
	over, under := anchor.Y-gap-r.H, anchor.Bottom()+gap
	r.Y = under
	if above && over >= gap || under+r.H > u.window.H-gap {
		r.Y = max(over, gap)
	}
	r.X = clamp(anchor.Middle().X-r.W/2, gap, u.window.W-gap-r.W)
	return r
}
