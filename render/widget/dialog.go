package widget

// SheetChrome is the height that a sheet's title and margins take.
const SheetChrome = sheetTitle + 2*Pad - 4

const sheetTitle = 56

// In a window as low as a phone's, a sheet's title and margins are lower by pocketSaving together.
const (
	pocketTitle  = 40
	pocketPad    = 10
	pocketSaving = SheetChrome - pocketTitle - 2*pocketPad
)

func (u *UI) low() bool { return u.window.H < MinHeight-1 }

// SheetRoom returns the height of the tallest sheet that fits the window. A taller one scrolls, if the window is low.
func (u *UI) SheetRoom() float64 { return u.window.H - 2*Gap + pocketSaving*float64(b2i(u.low())) }

// Sheet paints a titled panel in the middle of the window, and returns the room inside it.
func (u *UI) Sheet(title Label, width, height float64) Rect {
	if u.low() {
		return u.titled(u.centred(title.ID, width, height-pocketSaving), title.Text, pocketTitle).Inset(Pad, pocketPad)
	}
	return u.titled(u.centred(title.ID, width, height), title.Text, sheetTitle).Inset(Pad, Pad-2)
}

// Dialog is a sheet that dims all that was described before it, and takes its input.
func (u *UI) Dialog(title Label, width, height float64) Rect {
	u.dim()
	return u.Sheet(title, width, height)
}

// BareDialog is a dialog without a title or margins.
func (u *UI) BareDialog(width, height float64) Rect {
	u.dim()
	return u.centred("plate", width, height)
}

func (u *UI) dim() {
	u.beginModal()
	u.Cover(u.window)
	u.Fill(u.window, 0, Night.Fade(0.62))
}

func (u *UI) centred(id string, width, height float64) Rect {
	r := u.window.Centred(min(width, u.window.W-2*Gap), min(height, u.window.H-2*Gap))
	if u.low() && height > r.H+0.5 {
		sight := r
		r = u.scrolled("sheet "+id, sight, r.W, height)
		u.showThumb(sight, r)
	}
	u.Panel(r)
	return r
}

func (u *UI) titled(r Rect, title string, height float64) Rect {
	head := r.CutTop(height, 0).Inset(Pad, 0)
	u.Text(head.Moved(0, 2), title, Heading(18))
	u.Sweep(Rect{head.X, head.Bottom(), head.W, 1}, Edge, Edge.Fade(0.15))
	u.Fill(Rect{head.X, head.Bottom() - 1, 48, 2}, 0, Accent)
	return r
}

func (u *UI) beginModal() {
	u.depth++
	u.scope = ""
	l := u.layouts.current()
	l.surfaces, l.modal = l.surfaces[:0], true
	u.painter.raise()
}

// Tooltip shows a popup above the anchor once the frame ends. paint is given the room inside it.
func (u *UI) Tooltip(anchor Rect, width, height float64, paint func(Rect)) {
	const margin = 10
	u.tooltip = func() {
		area := u.beside(anchor, Rect{W: width + 2*margin, H: height + 2*margin}, true)
		u.popup(area)
		paint(area.Inset(margin, margin))
	}
}

// TextTooltip shows a few words as a tooltip when the pointer lingers on a control.
func (u *UI) TextTooltip(s State, anchor Rect, words string) {
	if !s.Lingered {
		return
	}
	style := Small().In(Ink)
	width := min(u.Width(words, style)+2, 260)
	u.Tooltip(anchor, width, u.Height(words, width, style), func(r Rect) { u.Paragraph(&r, words, style, 0) })
}

// popup is the plate of something that floats.
func (u *UI) popup(r Rect) {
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
