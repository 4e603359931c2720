package menus

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// recordList is the screen of saves and replays.
type recordList struct {
	*Menus
	entries  []library.Entry // nil until they are listed
	kind     library.Kind    // that is shown; "" for all
	chosen   string          // an entry's key
	top      int             // the first row in sight
	wheel    float64
	changing bool // an entry is being renamed or deleted
}

const (
	listRows      = 7
	listRowHeight = 50
)

// Records shows the list of saves and replays.
func (m *Menus) Records() {
	l := &recordList{Menus: m}
	m.app.ListRecords(func(entries []library.Entry, err error) {
		m.app.ShowError("records.title", err)
		l.setEntries(entries)
	})
	m.app.Show(l)
}

func (l *recordList) setEntries(entries []library.Entry) {
	l.entries = append([]library.Entry{}, entries...)
	l.reveal(l.shown())
}

func (l *recordList) shown() []library.Entry {
	return slices.DeleteFunc(slices.Clone(l.entries), func(e library.Entry) bool {
		return l.kind != "" && e.Kind.Kept() != l.kind.Kept()
	})
}

// index is that of the chosen entry, which is the first unless another was picked.
func (l *recordList) index(entries []library.Entry) int {
	return max(0, slices.IndexFunc(entries, func(e library.Entry) bool { return e.Key() == l.chosen }))
}

func (l *recordList) reveal(entries []library.Entry) {
	i := l.index(entries)
	l.top = max(min(l.top, i), i-listRows+1)
}

func (l *recordList) Update(a *app.App) {
	u := a.UI
	l.behind(a, sheetDim)
	area := u.Sheet(widget.Say("records.title"), 980, min(u.SheetRoom(), 568))
	footer, details := area.CutBottom(widget.RowHeight, 12), area.CutRight(min(340, area.W*0.46), widget.Pad)
	l.showFilter(u, area.CutTop(kit.TabHeight(u), widget.Gap))
	entries := l.shown()
	l.followKeys(u, entries)
	l.showRows(a, area, entries)

	if kit.LeftButton(u, &footer, kit.ButtonWidth, widget.Say("menus.back"), widget.Plain) || u.Key(ebiten.KeyEscape) {
		l.Title()
	}
	var chosen library.Entry
	if len(entries) > 0 {
		chosen = entries[l.index(entries)]
		l.showChanges(a, details.CutBottom(kit.TabHeight(u), widget.Gap), chosen)
		u.Scroll("details", details, details.W, max(details.H, 330), func(r widget.Rect) { l.showDetails(a, r, chosen) })
		l.showActions(a, footer.CutRight(details.W, widget.Gap), chosen)
	}
	l.showFiles(a, footer, chosen)
}

func (l *recordList) showFilter(u *widget.UI, r widget.Rect) {
	labels := []msg.Code{"records.all", "records.saved", "records.automatic"}
	for i, kind := range []library.Kind{"", library.Named, library.Automatic} {
		tab := r.CutLeft(min(110, r.W/float64(3-i)+12*float64(i-2)), 4)
		if u.Button(tab, widget.Say(labels[i]), widget.Lit.If(kind == l.kind)) {
			l.kind, l.top = kind, 0
			l.reveal(l.shown())
		}
	}
}

func (l *recordList) showRows(a *app.App, area widget.Rect, entries []library.Entry) {
	u := a.UI
	if len(entries) == 0 {
		u.Recess(area)
		if l.entries != nil {
			text := area.Centred(min(380, area.W-24), 60)
			hint := kit.ByDevice(u, "records.empty", "records.empty_touch", msg.Text("Key", a.Keys.Name(actions.QuickSave)))
			u.Paragraph(&text, hint, widget.Body().In(widget.Muted).At(widget.Centre), 0)
		}
		return
	}
	if u.Touch() {
		const pitch = listRowHeight + 4
		u.Scroll("records "+string(l.kind), area, area.W, float64(len(entries))*pitch-4, func(all widget.Rect) {
			first := int((area.Y - all.Y) / pitch)
			all.CutTop(float64(first)*pitch, 0)
			l.showSome(a, all, entries, first, int(area.H/pitch)+2)
		})
		return
	}
	l.scroll(u, &area, entries)
	l.showSome(a, area, entries, l.top, listRows)
}

func (l *recordList) showSome(a *app.App, area widget.Rect, entries []library.Entry, first, rows int) {
	u, chosen := a.UI, l.index(entries)
	for i := first; i < min(len(entries), first+rows); i++ {
		e, row := entries[i], area.CutTop(listRowHeight, 4)
		if s, _ := u.Tile(widget.Label{ID: "record " + e.Key()}, row, widget.Plain); s.Clicked {
			l.chosen = e.Key()
		}
		if i == chosen {
			u.Sweep(row.Inset(1, 1), widget.Accent.Fade(0.2), widget.Accent.Fade(0.02))
			u.Outline(row, 3, 1.5, widget.Accent)
		}
		l.showRow(a, row.Inset(5, 5), e)
	}
}

// followKeys moves the choice. It takes its keys out of the input, held ones too, or they would also move the focus
// from button to button. Enter then does what is usual for the chosen record.
func (l *recordList) followKeys(u *widget.UI, entries []library.Entry) {
	if u.Modal() || len(entries) == 0 {
		return
	}
	steps := map[ebiten.Key]int{
		ebiten.KeyArrowUp: -1, ebiten.KeyArrowDown: 1, ebiten.KeyPageUp: -listRows, ebiten.KeyPageDown: listRows,
	}
	moves := func(key ebiten.Key) bool { return steps[key] != 0 }
	in := u.Input()
	for _, key := range slices.Concat(in.Pressed, in.Repeated) {
		if moves(key) {
			l.chosen = entries[max(0, min(l.index(entries)+steps[key], len(entries)-1))].Key()
			l.reveal(entries)
			u.Reset()
		}
	}
	in.Pressed, in.Repeated = slices.DeleteFunc(in.Pressed, moves), slices.DeleteFunc(in.Repeated, moves)
}

// scroll follows the wheel and the bar, which it cuts off the area.
func (l *recordList) scroll(u *widget.UI, area *widget.Rect, entries []library.Entry) {
	if !u.Modal() && area.Contains(u.Pointer()) {
		l.wheel -= u.Input().Wheel
		l.top += int(l.wheel)
		l.wheel = math.Mod(l.wheel, 1)
	}
	rows := float64(len(entries))
	if rows > listRows {
		bar := area.CutRight(10, 6)
		bar.H = listRows*(listRowHeight+4) - 4
		if u.Sense("Scroll", bar).Held {
			l.top = int((u.Pointer().Y-bar.Y)/bar.H*rows - listRows/2)
		}
		l.top = max(0, min(l.top, len(entries)-listRows))
		u.Fill(bar, 5, widget.Well)
		thumb := max(bar.H*listRows/rows, 20)
		y := bar.Y + (bar.H-thumb)*float64(l.top)/(rows-listRows)
		u.Fill(widget.Rect{X: bar.X + 2, Y: y, W: 6, H: thumb}, 3, widget.Muted)
	} else {
		l.top = 0
	}
}

func (l *recordList) showRow(a *app.App, r widget.Rect, e library.Entry) {
	u, p := a.UI, l.previews.of(a, e)
	if r.W < 340 { // the name matters more
		r.CutLeft(4, 0)
	} else {
		l.previews.show(u, r.CutLeft(r.H, 10), p)
	}
	r.CutRight(6, 0)
	upper := r.CutTop(r.H/2, 0)
	if p != nil {
		word, colour := p.result(e)
		upper.CutRight(u.Text(upper, lang.Text(word), widget.Caption().In(colour).At(widget.Right)), widget.Gap)
	}
	if e.Kind.Kept() {
		u.Icon(upper.CutLeft(13, 5).Centred(13, 13), widget.IconStar, widget.Accent)
	}
	u.Text(upper, e.Name, widget.Strong(14))
	if p.playable() {
		r.CutRight(u.Text(r, hud.Clock(p.length), widget.Small().In(widget.Ink).At(widget.Right)), widget.Gap)
		u.Text(r, p.players(), widget.Small())
	}
}
